"""Teach the graph some drug names, so that it can reason about medical notes.

python examples/add_vocabulary.py
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import yunhan

GLOSSARY = Path(__file__).with_name("drugs.csv")
PAIRS = [
    ("患者每天服用立普妥。", "患者每天服用降脂药。"),
    ("患者没有服用抗凝药。", "患者服用了华法林。"),
    ("医生给他开了抗凝药。", "医生给他开了利伐沙班。"),  # does not follow, whatever the graph knows
]


def judge_all(engine: yunhan.Engine) -> None:
    for (text, hypothesis), verdict in zip(PAIRS, engine.judge_many(PAIRS), strict=True):
        print(f"  {text} → {hypothesis} {verdict.label if verdict.proved else 'no proof'}")
        if verdict.proved:
            for step in verdict.steps:
                for fact in step.path:
                    print("    because", fact)
        for gap in verdict.gaps:
            if gap.missing_fact:
                print("    it would take:", *gap.missing_fact)


def main() -> None:
    # Without `store`, the facts would go into your own graph, and stay there.
    with TemporaryDirectory() as folder:
        engine = yunhan.Engine(store=Path(folder, "graph.sqlite"))
        print("With the bundled lexicon:")
        judge_all(engine)

        engine.kb.import_file(GLOSSARY, note="drug names")
        print("With the glossary:")
        judge_all(engine)
        engine.kb.store.close()


if __name__ == "__main__":
    main()
