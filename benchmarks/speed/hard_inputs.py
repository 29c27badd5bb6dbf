"""Inputs that could blow up alignment or path search."""

import random
from collections.abc import Callable
from contextlib import nullcontext
from itertools import pairwise

from benchmarks.speed import inputs, words
from benchmarks.speed.bench import Bench
from benchmarks.speed.targets import Target
from yunhan import Engine

Shape = Callable[[list[str]], tuple[str, str]]
"""Makes a pair of so many items. Its two sides differ, so that no short cut applies."""


def _listed(items: list[str]) -> str:
    return f"{'、'.join(items[:-1])}和{items[-1]}"


def _numbered(items: list[str], words: str) -> str:
    return "，".join(f"{item}{words}{number}个" for number, item in enumerate(items, 2))


def _chained(items: list[str]) -> str:
    return "，".join(f"{one}比{other}大" for one, other in pairwise(items))


# The larger size of each fits 500 characters, which a model reads whole, unless it is "very long".
_SHAPES: dict[str, tuple[str, int, Shape]] = {
    "long sentence": ("clauses", 3, lambda c: ("，".join(c), "，".join([*c[:0:-1], "他没来"]))),
    "very long sentence": (
        "clauses",
        50,
        lambda c: ("，".join(c), "，".join([*c[:0:-1], "他没来"])),
    ),
    "long list": ("nouns", 15, lambda n: (f"他买了{_listed(n)}", f"他没买{_listed(n[::-1])}")),
    "very long list": (
        "nouns",
        150,
        lambda n: (f"他买了{_listed(n)}", f"他买了{_listed(n[::-2])}"),
    ),
    "two lists": ("nouns", 15, lambda n: (f"有{_listed(n[::2])}", f"有{_listed(n[1::2])}")),
    "nested modifiers": (
        "nouns",
        15,
        lambda n: (f"{'的'.join(n)}坏了", f"{'的'.join(n[::2])}坏了"),
    ),
    "numbers": ("nouns", 6, lambda n: (_numbered(n, "有"), _numbered(n[::-1], "超过"))),
    "comparatives": ("nouns", 7, lambda n: (_chained(n), f"{n[0]}比{n[-1]}大")),
    "one word repeated": ("words", 20, lambda n: ("他说" * len(n) + "好", "她说" * len(n) + "坏")),
    "ambiguous words": ("words", 20, lambda w: ("".join(w[::2]), "".join(w[1::2]))),
}


def growth(bench: Bench) -> None:
    senses = words.sense_counts()
    nouns = [word for word in words.nouns() if len(word) == 2]
    texts = (row.text.replace(",", "，").rstrip("。") for row in inputs.unseen(bench.data))
    supplies = {
        "clauses": [part for text in texts for part in text.split("，") if 8 <= len(part) <= 15],
        "nouns": nouns,
        "words": [word for word, _ in senses.most_common(400)],
    }
    for model in ("lexical", "paper"):
        base = bench.embedded
        with nullcontext(base) if model == "lexical" else base.having(model=model) as site:
            for name, (unit, small, shape) in _SHAPES.items():
                for size in bench.sizes(small):
                    items = random.Random(name).sample(supplies[unit], max(size, 2))
                    cost = site.python("judge", *shape(items))
                    bench.report.add(f"{name}, `{model}`", size, unit, cost)
    with bench.embedded.having(store=str(bench.folder / "senses.sqlite")) as site:
        for size in bench.sizes(10):
            first, second = f"甲{size}号", f"乙{size}号"
            site.ask(_give_senses, (first, second), random.Random(size).sample(nouns, 2 * size))
            cost = site.python("judge", f"他买了{first}", f"他买了{second}")
            bench.report.add("a curator's senses, `lexical`", size, "senses", cost)
    times = [each.cost.seconds for each in bench.report.new_timings()]
    bench.reached[Target.HARD] = max(b / a for a, b in zip(times[::2], times[1::2], strict=True))


def _give_senses(engine: Engine, pair: tuple[str, str], kinds: list[str]) -> None:
    """No bundled word has more than eight. Each new sense is a kind of one of the nouns."""
    for index, kind in enumerate(kinds):
        made = engine.kb.add_synset([pair[index % 2]], pos="n", definition=kind)
        synset = next(d.after.id for d in made.deltas if hasattr(d.after, "definition"))
        engine.kb.add(synset, "hypernym", kind)
