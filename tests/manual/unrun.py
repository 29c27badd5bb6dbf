"""The manual's commands that no test can run, and what is checked of each instead."""

RUN_BY_CI = (
    "python3 -m venv .venv",
    '.venv/bin/pip install -q -e ".[test]"',
    ".venv/bin/pytest",
)
"""`.ci/run` has these very words."""

EXTRAS = ('pip install -e ".[neural]"', 'pip install -e ".[ltp]"')
"""`.ci/run` installs each extra."""

OPTIONS_ONLY = (
    "yunhan judge 约翰昨天买了一本小说 约翰买了一本书 --analyzer ltp",
    "yunhan web probe 哈士奇 狗 --web wikipedia --web-setting contact=you@example.org",
)
"""These need an outside host. Their options parse, and the page says that they were not run."""

DOCKER = (
    "docker compose -f docker/compose.yaml up -d",
    "docker compose -f docker/compose.yaml logs -f load",
)
"""`.ci/run` validates the file, and the page says that they were not run."""

UNRUN = RUN_BY_CI + EXTRAS + OPTIONS_ONLY + DOCKER
