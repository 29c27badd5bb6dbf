"""How claims fare against sources of 100,000 characters.

python -m benchmarks.check_accuracy WIKI_FILE [--part tuning] [--model NAME | --peer]
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yunhan
from benchmarks import check_data, scratch
from benchmarks.check_data import Case
from benchmarks.tables import print_table


@dataclass(frozen=True, slots=True)
class Result:
    kind: str
    entailed: bool
    proved: bool | None = None
    found: bool | None = None  # the evidence includes the sentence that the claim is about


def by_engine(model: str | None, texts: list[str], cases: list[Case]) -> Iterator[Result]:
    engine, sources = yunhan.Engine(model=model), check_data.sources(texts)
    for case in cases:
        source, offset = sources[case.paragraph]
        report = engine.check(source, case.claim)
        start, end = (offset + place for place in case.span)
        spans = [quote.span for claim in report.claims for quote in claim.evidence]
        found = any(left < end and start < right for left, right in spans)
        yield Result(case.kind, report.passed(accept_estimates=True), report.passed(), found)


def by_peer(texts: list[str], cases: list[Case]) -> Iterator[Result]:
    """The peer cannot search, so it is handed the sentence and up to 200 characters before it."""
    from benchmarks.peer import Peer

    pairs = [(texts[c.paragraph][max(0, c.span[0] - 200) : c.span[1]], c.claim) for c in cases]
    for case, label in zip(cases, Peer().judge(pairs), strict=True):
        yield Result(case.kind, label is yunhan.Label.ENTAILMENT)


def share(flags: tuple[bool | None, ...]) -> str:
    count = flags.count(True)
    return "-" if None in flags else f"{count / len(flags):.1%} ({count})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wiki", type=Path)
    parser.add_argument("--part", choices=("held_out", "tuning"), default="held_out")
    parser.add_argument("--copies", type=int, default=500)
    parser.add_argument("--model")
    parser.add_argument("--peer", action="store_true")
    options = parser.parse_args()
    texts = check_data.paragraphs(options.wiki)
    cases = check_data.written(options.part) + check_data.copied(
        texts, options.copies, options.part
    )
    cases.sort(key=lambda case: case.paragraph)
    results = list(
        by_peer(texts, cases) if options.peer else by_engine(options.model, texts, cases)
    )
    groups = {kind: (kind,) for kind in ("copied", "paraphrase", *check_data.CORRUPTIONS)}
    table = []
    for name, kinds in (groups | {"all corrupted": check_data.CORRUPTIONS}).items():
        if rows := [result for result in results if result.kind in kinds]:
            columns = zip(*((row.proved, row.entailed, row.found) for row in rows), strict=True)
            table.append((name, len(rows), *map(share, columns)))
    print_table(("Claims", "Rows", "Proved", "Entailed", "Evidence found"), table)


if __name__ == "__main__":
    with scratch.home():
        main()
