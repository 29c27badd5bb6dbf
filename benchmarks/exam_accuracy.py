"""Accuracy on the questions kept from tuning: python -m benchmarks.exam_accuracy DATA"""

import sys
from pathlib import Path

from benchmarks.exam_data import held_out
from yunhan import Engine
from yunhan.engine.evaluation import wilson
from yunhan.engine.exams.answering import Method, choose
from yunhan.exams import answer

SUMMARIES = [("thesis", 2), ("vectors", 2), ("none", 2), ("overlap", 2)]
SUMMARIES += [("vectors", count) for count in (1, 3, 4)]


def share(marks: list[bool]) -> str:
    low, high = wilson(sum(marks), len(marks))
    return f"{sum(marks) / len(marks):.1%} of {len(marks)} ({low:.0%} to {high:.0%})"


def main(data: Path) -> None:
    engine = Engine()
    for name, summaries in (("main_idea", SUMMARIES), ("other_reading", SUMMARIES[:1])):
        questions = held_out(data, name)
        longest = [
            q.letters[q.options.index(max(q.options, key=len))] == q.answer for q in questions
        ]
        print(f"| {name} | the longest option | {share(longest)} |")
        for summary, count in summaries:
            by_cues = [answer(engine, q, summary=summary, sentences=count) for q in questions]
            by_model = [
                choose(each.reading, [option.verdict for option in each.options], Method.MODEL)
                for each in by_cues
            ]
            cells = (share([bool(a.correct) for a in answers]) for answers in (by_cues, by_model))
            print(f"| {name} | {summary}, {count} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
