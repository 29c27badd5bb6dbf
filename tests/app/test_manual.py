"""The README and the Python page say what the product does."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_readme_shows_the_commands_real_output(command):
    printed = command("judge", *blocks("README.md", "sh")[0].split()[-2:]).stdout
    assert [line.rstrip() for line in printed.splitlines()] == blocks("README.md", "text")[
        0
    ].splitlines()


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_python_examples_hold(page, tmp_path, monkeypatch):
    monkeypatch.setenv("YUNHAN_HOME", str(tmp_path))
    [code] = blocks(page, "python")
    exec(re.sub(r"(?m)^(.+)  # (True|False).*", r"assert \1 is \2", code), {})


def test_every_link_leads_to_a_file():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
