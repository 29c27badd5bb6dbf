"""`lookup` and `relate`, and how fast a command starts."""

import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import pairwise
from urllib.parse import urlencode

from benchmarks.speed import measuring
from benchmarks.speed.bench import Bench
from benchmarks.speed.interfaces import YUNHAN
from benchmarks.speed.measuring import typical
from benchmarks.speed.targets import Target
from yunhan.kb import bundled
from yunhan.kb.records import Fact, Relation


@cache
def _senses() -> list[tuple[str, str]]:
    facts = (record for record in bundled.records() if isinstance(record, Fact))
    return [(str(f.head), str(f.tail)) for f in facts if f.relation is Relation.SENSE]


def sense_counts() -> Counter[str]:
    return Counter(word for word, _ in _senses())


def nouns() -> list[str]:
    return sorted({word for word, synset in _senses() if synset.endswith("n")})


def look_ups(bench: Bench) -> None:
    """Words with one sense, and those with the most."""
    ranked, count = sense_counts().most_common(), bench.size(30) + 1
    plain = [each for each in ranked if each[1] == 1]
    for site in bench.sites:
        for chosen in (plain[:: len(plain) // count][:count], ranked[:count]):
            senses, words = chosen[count // 2][1], [word for word, _ in chosen]
            calls = {
                "lookup": [{"word": word} for word in words],
                "relate": [{"first": a, "second": b} for a, b in pairwise(words)],
            }
            for name, asked in calls.items():
                costs = (
                    (site.python(name, *each.values()) for each in asked),
                    (site.http(f"{name}?{urlencode(each)}") for each in asked),
                    (site.command(name, *each.values()) for each in asked[:3]),
                )
                bench.report.add(name, senses, "senses", *map(typical, costs))
    helped = typical(measuring.run([*YUNHAN, "--help"]) for _ in range(bench.size(5)))
    bench.report.add("`--help`", 1, "start", helped)
    bench.reached[Target.HELP] = helped.seconds
    for name, target in (("lookup", Target.LOOKUP), ("relate", Target.RELATE)):
        bench.reached[target] = max(each.seconds for each in bench.report.costs(name, "command"))
    commands = ["lookup", "小说"], ["relate", "哈士奇", "动物"], ["--help"]
    bench.reached[Target.SPACY] = sum(map(_imports_spacy, commands))


def _imports_spacy(words: list[str]) -> bool:
    command = [sys.executable, "-X", "importtime", "-m", "yunhan", *words]
    return b" spacy\n" in subprocess.run(command, capture_output=True, check=True).stderr
