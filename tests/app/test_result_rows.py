import csv
import json
from itertools import permutations

import pytest

from yunhan.cli.result_rows import Flat
from yunhan.loaders.pairs import Pair

CHECKED = {"source": "他买了小说。", "answer": "他买了书。"}
ASKED = {"passage": "猫在睡觉。", "question": "猫在做什么？", "options": ["睡觉", "吃饭"]}


@pytest.mark.parametrize(("start", "row"), [(("check", "--file"), CHECKED), (("exam",), ASKED)])
def test_a_table_keeps_every_input_column(command, tmp_path, start, row):
    rows = [row | {"error": "none"}, row | {"id": 7}]
    done = command(*start, "-", "--out", "out.csv", stdin="\n".join(map(json.dumps, rows)))
    assert done.returncode == 0, done.stderr
    first, second = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (first["error"], first["input_error"], second["more"]) == ("", "none", '{"id": 7}')


@pytest.mark.parametrize("names", list(permutations(["label", "input_label", "input_input_label"])))
def test_a_renamed_column_takes_the_place_of_no_other(names):
    cells = Flat(["label"])(Pair(1, "甲", "乙", None, {name: name for name in names}))
    assert [cell for cell in cells.values() if cell in names] == list(names)
