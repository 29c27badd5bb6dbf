"""The answer to "how are these two words related?"."""

from dataclasses import dataclass
from typing import Any

from yunhan.kb.graph import View
from yunhan.kb.records import Fact
from yunhan.kb.spelling import checked_word


@dataclass(frozen=True, slots=True)
class WordRelation:
    """Reads "`first` has the `relation` `second`"."""

    first: str
    second: str
    relation: str  # a kinship, `same`, `blocked` or `none`
    path: tuple[Fact, ...] = ()
    unknown: tuple[str, ...] = ()  # those of the two words that the graph lacks

    def __bool__(self) -> bool:
        return self.relation not in ("none", "blocked")

    def to_dict(self) -> dict[str, Any]:
        return {
            "first": self.first,
            "second": self.second,
            "relation": self.relation,
            "path": [fact.to_dict() for fact in self.path],
            "unknown": list(self.unknown),
        }

    def __str__(self) -> str:
        lines = [f"{self.first} → {self.second}: {self.relation}"]
        lines += (f"  {fact.cited()}" for fact in self.path)
        lines += (f"  {word} is not in the graph" for word in self.unknown)
        return "\n".join(lines)


def relate(view: View, first: str, second: str) -> WordRelation:
    first, second = checked_word(first), checked_word(second)
    if first == second:
        return WordRelation(first, second, "same")
    view.load([first, second])
    if link := view.paths.best(first, second):
        return WordRelation(first, second, link.kinship.value, link.path)
    if view.paths.blocked((), first, second):
        return WordRelation(first, second, "blocked")
    known = view.completions([first, second])
    unknown = tuple(word for word in (first, second) if word not in known[word])
    return WordRelation(first, second, "none", unknown=unknown)
