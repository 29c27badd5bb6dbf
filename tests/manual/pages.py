"""The manual's pages, and the fenced blocks in them."""

import re
import shlex
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [
    path.relative_to(ROOT).as_posix()
    for path in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
]
FENCE = re.compile(r"^( *)```+(.*)\n((?:.*\n)*?) *```+$", re.MULTILINE)
RUNNABLE = ("sh", "python", "cypher")
_EXTRAS = re.compile(
    r"yunhan[ .]train|model[ =]\"?(?!lexical|paper)\w|--scheduler|dask|distributed"
)
_NEO4J = re.compile(r"yunhan (neo4j|cypher)|7687")


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    file: str | None  # where later examples find a block of data
    code: str
    shown: str | None  # the `text` block right beneath
    sentence: str  # or the line of prose beneath

    @property
    def needs_extras(self):
        return self.language in RUNNABLE and bool(_EXTRAS.search(self.code))

    @property
    def needs_neo4j(self):
        return self.language == "cypher" or (
            self.language in RUNNABLE and bool(_NEO4J.search(self.code))
        )

    def commands(self):
        """Each of an `sh` block's commands, which a backslash or an open quote carries on."""
        command = ""
        for line in self.code.splitlines(keepends=True):
            command += line.removesuffix("\\\n")
            try:
                words = shlex.split(command, comments=True)
            except ValueError:
                continue
            if not line.endswith("\\\n"):
                if words:
                    yield from command.strip().split(" && ")
                command = ""
        assert not command, f"{self.place}: a command does not end"


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page):
    text = text_of(page)
    found = []
    for fence, following in pairwise([*FENCE.finditer(text), None]):
        indent, info, code = fence.groups()
        language, _, file = info.partition(" file=")
        between = text[fence.end() : following and following.start()].strip()
        shown = following[3] if following and following[2] == "text" and not between else None
        place = f"{page}:{len(text[: fence.end(2)].splitlines())}"
        code = re.sub(f"(?m)^{indent}", "", code)
        found.append(Block(place, language, file or None, code, shown, between.split("\n")[0]))
    return found
