"""From pkuseg's named features to the tables of `segmenter`."""

import sys
from collections import defaultdict
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import numpy as np

from yunhan.engine.analysis.compiled import segmenter
from yunhan.engine.analysis.compiled.arrays import Keys, Table, save
from yunhan.engine.analysis.compiled.segmenter import Substrings, code_points

_STAND_INS = {
    "**Num": chr(segmenter.NUMERAL),
    "**Letter": chr(segmenter.LETTER),
    "**noWord": chr(segmenter.NO_WORD),
}


def compile_segmenter(pkuseg: Any, target: Path) -> None:
    extractor, tags = pkuseg.feature_extractor, range(pkuseg.n_tag)
    weights = pkuseg.model.w.reshape(-1, len(tags)).astype(np.float32)
    rows: dict[str, dict[str, int]] = defaultdict(dict)
    for feature, row in extractor.feature_to_idx.items():
        cut = feature.find(".", 3 if feature.startswith("ww.") else 0)
        rows[feature[:cut]][feature[cut + 1 :]] = row

    def table(name: str, features: Collection[str], keys: Callable[[list[str]], Keys]) -> None:
        subjects = list({subject for feature in features for subject in rows[feature]})
        found = np.array(
            [[rows[each].get(subject, -1) for subject in subjects] for each in features]
        ).T
        spelled = "\n".join(subjects)
        for name_of_class, stand_in in _STAND_INS.items():
            spelled = spelled.replace(name_of_class, stand_in)
        Table.save(
            target / name, keys(spelled.split("\n")), weights[found] * (found >= 0)[..., None]
        )

    table("characters", segmenter.CHARACTERS, _keys)
    table("bigrams", segmenter.BIGRAMS, lambda each: _keys([pair[::2] for pair in each]))
    table("words", segmenter.WORDS, _keys)
    table("word_pairs", segmenter.WORD_PAIRS, _pair_keys)
    compounds = pkuseg.postprocesser.other_words if pkuseg.postprocesser.do_process else ()
    for name, words in (("listed", extractor.unigram), ("compounds", compounds)):
        keys = _keys(["\n", *(word for word in words if word.split() == [word])])
        Table.save(target / name, keys, np.ones(len(keys), bool))
    save(
        target,
        codes=_codes(extractor),
        bias=weights[0],
        transitions=weights[-len(tags) :],  # by tag and the tag before
        opens_word=["B" in pkuseg.idx_to_tag[tag] for tag in tags],
    )


def _keys(strings: list[str]) -> Keys:
    lengths = np.array([len(string) for string in strings])
    ends = lengths.cumsum()
    return Substrings(code_points("".join(strings))).keys(ends - lengths, ends)


def _pair_keys(pairs: list[str]) -> Keys:
    keys = _keys([word for pair in pairs for word in pair.split("*")])
    return segmenter.paired(keys[::2], keys[1::2])


def _codes(extractor: Any) -> np.ndarray:
    """What each character counts as."""
    codes = np.arange(sys.maxunicode + 1, dtype=np.uint32)
    for character in (*extractor.keywords, *extractor.num, *extractor.letter):
        [counted] = extractor.normalize_text(character)
        codes[ord(character)] = ord(_STAND_INS.get(counted, counted))
    return codes
