import pytest

from yunhan.kb.errors import InputError
from yunhan.kb.records import Layer, Source, Synset


def test_every_field_of_a_syn(load, samples, related):
    imported = load(samples / "synsets.csv")
    assert imported.lexicon.sources == (Source("ccd-synsets", Layer.IMPORTED),)
    car = Synset("ccd-synsets:1", "n", "载人的小型汽车", "多为四门", "ccd-synsets")
    assert imported.records[0] == car
    relation = related(samples / "synsets.csv")
    for line in (
        "轿车|synonym|小汽车",
        "小汽车|hypernym|机动车",
        "轿车|hyponym|Model 3",
        "出租车|hypernym|机动车",
        "机动车|whole|车队",
        "轿车|part|后备箱",
        "贵|antonym|便宜",
        "昂贵|attribute|价格",
    ):
        first, expected, second = line.split("|")
        assert relation(first, second) == expected


def test_cells_are_lists(load, saved):
    imported = load(
        saved("a.csv", "編號,同義詞,上位詞,反義詞\n1,café au lait 奶咖\u3000欧蕾,-,`无`")
    )
    ends = [(fact.head, fact.tail) for fact in imported.records[1:]]
    words = [end for pair in ends for end in pair if isinstance(end, str)]
    assert words == ["café au lait", "奶咖", "欧蕾", "无"]


def test_ids_do_not_depend_on_the_order_of_rows(load, saved):
    rows = ["猫 猫咪,动物", "狗,动物"]
    first = load(saved("a.csv", "\n".join(["synonyms,hypernyms", *rows])))
    second = load(saved("a.csv", "\n".join(["synonyms,hypernyms", *rows[::-1]])))
    assert len(first.records) == 7
    assert set(first.records) == set(second.records)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2,n,狗,[9]", "no row has the id 9"),
        ("2,n,狗,1", r"as \[1\]"),
        ("1,n,狗,", "repeats the synset of line 2"),
        ("2,n,狗,无", "may mean none"),
        ("2,q,狗,", "part of speech"),
        (",n,,动物", "no synonyms"),
    ],
)
def test_a_bad_row_is_named(load, saved, row, message):
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        load(saved("a.csv", f"id,pos,synonyms,hypernyms\n1,n,动物,\n{row}"))
