"""Hold back a chatbot's answers unless the product sheet proves every claim in them.

python examples/check_answers.py
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import yunhan

SHEET = Path(__file__).with_name("source.txt").read_text("utf-8")
ANSWERS = {
    "这车贵吗？": "星河X3的售价不到4000元。",
    "车有多重？": "星河X3整车重36斤。",
    "在哪里生产，保修多久？": "车架由杭州的工厂生产。车架保修五年。",
    "送头盔吗？": "商家赠送头盔。",
}


def review(engine: yunhan.Engine, answer: str) -> None:
    report = engine.check(SHEET, answer)
    print("  send:" if report.passed() else "  hold:", answer)
    for each in report.claims:
        if each.passed():
            continue
        if each.verdict.proved:
            print(f"    false: {each.claim}. The sheet says: {each.evidence[0].word}")
        else:
            print(f"    not proved: {each.claim}")


def main() -> None:
    # A store of its own, so that facts you have added do not change what this prints.
    with TemporaryDirectory() as folder:
        engine = yunhan.Engine(store=Path(folder, "graph.sqlite"))
        for question, answer in ANSWERS.items():
            print(question)
            review(engine, answer)
        engine.kb.store.close()


if __name__ == "__main__":
    main()
