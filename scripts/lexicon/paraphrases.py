"""Relations between words that CC-CEDICT's glosses state or imply without WordNet's help."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from scripts.lexicon.cedict import SOURCE, Entry, Gloss
from scripts.lexicon.lemmas import clean
from scripts.lexicon.wordnet import WordNet
from yunhan.kb.records import Fact, Relation

_HAN = r"(?:[一-鿿]+\|)?([一-鿿]+)(?:\[[^]]*\])?"
_SAME = re.compile(
    rf"(?:^(?:erhua )?variant of|^same as|^also written|^see|abbr\. (?:for|of|to)) {_HAN}(?:$|[,)])"
)
_OPPOSITE = re.compile(rf"opposite(?::| of) {_HAN}")
# A fake passport is no passport, and a former wife no wife.
_PRIVATIVE = re.compile(r"[假伪非不无未没前原准副反半零负]|玩具|模型|人造|虚拟|候选|模拟")
_FUNCTION_WORD = re.compile(r"\b(of|and|or|to|in|on|for|with|by|at|from|as|not|no|the|an?)\b")
_LARGEST_GROUP = 5


def facts(
    entries: dict[str, list[Entry]], glosses: dict[str, list[Gloss]], wordnet: WordNet
) -> Iterator[Fact]:
    yield from _cross_references(entries)
    yield from _same_gloss(glosses, wordnet)
    yield from _compounds(glosses, wordnet)


def _cross_references(entries: dict[str, list[Entry]]) -> Iterator[Fact]:
    """Variants and abbreviations. A word with other meanings too is left out."""
    for word, group in entries.items():
        senses = [sense for entry in group for sense in entry.senses if not sense.startswith("CL:")]
        for pattern, relation in ((_SAME, Relation.SYNONYM), (_OPPOSITE, Relation.ANTONYM)):
            for sense in senses if len(group) == 1 and len(senses) <= 3 else ():
                other = clean(match[1]) if (match := pattern.search(sense)) else None
                if other and other != word and min(len(word), len(other)) > 1:
                    yield Fact.of(word, relation, other, SOURCE)


def _same_gloss(glosses: dict[str, list[Gloss]], wordnet: WordNet) -> Iterator[Fact]:
    """Words that share a character and a leading gloss, which is a phrase that WordNet lacks."""
    groups = defaultdict(list)
    for word, found in glosses.items():
        for gloss in found:
            phrasal = " " in gloss.phrase and gloss.phrase not in wordnet.senses
            if phrasal and gloss.weight > 0.7 and not gloss.proper and len(word) > 1:
                groups[gloss.phrase, gloss.pos, gloss.note.replace("(idiom)", "")].append(word)
    for (phrase, _, _), words in groups.items():
        if len(words) <= _LARGEST_GROUP and not re.search(r"\b(name|kind|type|species) of", phrase):
            for left, right in combinations(words, 2):
                if set(left) & set(right):
                    yield Fact.of(left, Relation.SYNONYM, right, SOURCE)


def _compounds(glosses: dict[str, list[Gloss]], wordnet: WordNet) -> Iterator[Fact]:
    """A noun with the same head in both languages: 市场价格, "market price", is a 价格."""
    for word, (gloss, *_) in glosses.items():
        modifier, _, head = gloss.phrase.rpartition(" ")
        if not modifier or gloss.proper or gloss.pos == "v" or _FUNCTION_WORD.search(modifier):
            continue
        nominal = any(sense.concept.pos == "n" for sense in wordnet.senses.get(head, ()))
        for cut in range(1, len(word) - 1):
            leading = glosses.get(word[cut:], [])[:2]
            same_head = any(other.phrase == head and other.pos != "v" for other in leading)
            if nominal and same_head and not _PRIVATIVE.search(word[:cut]):
                yield Fact(word, Relation.HYPERNYM, word[cut:], SOURCE)
                break
