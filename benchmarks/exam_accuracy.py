"""Accuracy on the questions kept from tuning: python -m benchmarks.exam_accuracy DATA"""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import scratch
from benchmarks.exam_data import held_out
from benchmarks.tables import print_table, with_interval
from yunhan import Engine
from yunhan.engine.exams.answering import Method, choose
from yunhan.exams import answer

SUMMARIES = [("thesis", 2), ("vectors", 2), ("none", 2), ("overlap", 2)]
SUMMARIES += [("vectors", count) for count in (1, 3, 4)]


def rows(data: Path) -> Iterator[tuple[object, ...]]:
    engine = Engine()
    for name, summaries in (("main_idea", SUMMARIES), ("other_reading", SUMMARIES[:1])):
        questions = held_out(data, name)
        longest = [
            q.letters[q.options.index(max(q.options, key=len))] == q.answer for q in questions
        ]
        total = len(questions)
        yield name, total, "the longest option", with_interval(sum(longest), total), ""
        for summary, count in summaries:
            by_cues = [answer(engine, q, summary=summary, sentences=count) for q in questions]
            by_model = [
                choose(each.reading, [option.verdict for option in each.options], Method.MODEL)
                for each in by_cues
            ]
            right = (sum(bool(a.correct) for a in answers) for answers in (by_cues, by_model))
            yield name, total, f"{summary}, {count}", *(with_interval(n, total) for n in right)


if __name__ == "__main__":
    with scratch.home():
        columns = "Set", "Questions", "Summary", "With cues", "The model alone"
        print_table(columns, rows(Path(sys.argv[1])))
