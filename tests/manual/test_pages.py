"""The manual says what the product does."""

import re
import shlex
import tomllib

import pytest
import typer

from tests.manual import unrun
from tests.manual.pages import FENCE, PAGES, ROOT, RUNNABLE, blocks, text_of
from tests.manual.reader import follow
from yunhan.cli import app

COMMAND = typer.main.get_command(app)
CI = text_of(".ci/run")


def prose(page):
    return FENCE.sub("", text_of(page))


def pages_with(command):
    found = [
        page
        for page in PAGES
        if any(command in block.commands() for block in blocks(page) if block.language == "sh")
    ]
    assert found, "no page has this command any more"
    return found


def options(command):
    yield from (name for each in command.params for name in each.opts + each.secondary_opts)
    for below in getattr(command, "commands", {}).values():
        yield from options(below)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize(
    "page", [p for p in PAGES if any(b.language in RUNNABLE for b in blocks(p))]
)
def test_the_examples_run(page, request):
    """Those that need an extra run in tests/extras."""
    follow([block for block in blocks(page) if not block.needs_extras], request)


@pytest.mark.parametrize("page", PAGES)
def test_no_block_escapes(page):
    assert not re.search(r"(?m)^ *(```|~~~)", prose(page))
    for block in blocks(page):
        known = block.file or block.language in (*RUNNABLE, "text", "mermaid")
        assert known, f"{block.place}: mark it as one of {RUNNABLE}, as text, or with file=NAME"
        if block.language == "text":
            assert not re.match(r"\$ |yunhan |python ", block.code), f"{block.place} is a command"
        if block.file:
            assert block.file in text_of(page).split(f"file={block.file}")[1], "nothing reads it"


@pytest.mark.parametrize("page", PAGES)
def test_what_a_page_names_exists(page):
    text = prose(page)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), f"{target}#{anchor}"
    known = {*options(COMMAND), "--help"}
    for module in re.findall(r"`(?:python -m )?((?:benchmarks|scripts)(?:\.\w+)+)", text):
        path = ROOT / module.replace(".", "/")
        sources = [*path.glob("*.py")] or [path.with_suffix(".py")]
        known.update(*(re.findall('"(--[a-z-]+)"', text_of(each)) for each in sources))
    spans = re.findall(r"`([^`]+)`", text.replace("``", ""))
    ours = [span for span in spans if not span.startswith(("dask ", "pip ", "docker "))]
    assert {*re.findall(r"(?<![\w-])--[a-z][a-z-]+", " ".join(ours))} - known == set()
    for span in spans:
        if re.fullmatch(
            r"(app|kb|loaders|engine|tests|scripts|benchmarks|examples|docker)/\S+", span
        ):
            assert any(ROOT.glob(span)), span


def test_both_readmes_list_every_page_and_give_the_same_figures():
    def figures(page):
        return [re.findall(r"(?<=\| )[\d.,]+(?= \|)", row) for row in text_of(page).splitlines()]

    for readme in "README.md", "README.zh.md":
        assert [
            page for page in PAGES if page != readme and f"]({page})" not in text_of(readme)
        ] == []
    english, chinese = ([row for row in figures(p) if row] for p in ("README.md", "README.zh.md"))
    assert english == chinese != []


@pytest.mark.parametrize("command", unrun.RUN_BY_CI)
def test_ci_runs_the_readmes_commands(command):
    assert pages_with(command) == ["README.md", "README.zh.md"]
    assert command in re.split(" && |\n", CI)


@pytest.mark.parametrize("command", unrun.EXTRAS)
def test_ci_installs_the_extra(command):
    pages_with(command)
    [extra] = re.findall(r"\[(\w+)\]", command)
    assert extra in tomllib.loads(text_of("pyproject.toml"))["project"]["optional-dependencies"]
    assert re.search(rf'pip"? install .*\[.*\b{extra}\b', CI)


@pytest.mark.parametrize("command", unrun.OPTIONS_ONLY + unrun.DOCKER)
def test_a_command_that_is_not_run_is_well_formed_and_says_so(command):
    for page in pages_with(command):
        assert re.search(r"ha(s|ve)\snot\sbeen\srun", prose(page))
    program, *words = shlex.split(command)
    if program == "docker":
        assert f"-f {words[2]} config" in CI
    else:
        chosen = COMMAND
        while hasattr(chosen, "commands"):
            chosen = chosen.commands[words.pop(0)]
        assert chosen.make_context(program, words).args == []
