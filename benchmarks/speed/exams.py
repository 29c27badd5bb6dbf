"""Reading questions."""

from benchmarks.exam_data import held_out
from benchmarks.speed.bench import Bench
from yunhan import Engine, exams
from yunhan.loaders.questions import Question


def questions(bench: Bench) -> None:
    warming, *rest = held_out(bench.data, "main_idea")
    few, many = bench.sizes(4)
    for site in bench.sites:
        site.python(_answer, [warming])  # loads the word vectors
        for chosen in (rest[:few], rest[few : few + many]):
            file = bench.write(
                {"passage": each.passage, "question": each.question, "options": each.options}
                for each in chosen
            )
            costs = site.python(_answer, chosen), site.command("exam", file, "--json")
            bench.report.add("exam", len(chosen), "questions", *costs)


def _answer(engine: Engine, asked: list[Question]) -> None:
    for question in asked:
        exams.answer(engine, question)
