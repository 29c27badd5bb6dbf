"""Joins the administrative places with the words and synsets of the other sources."""

from scripts.lexicon import places
from scripts.lexicon.cedict import Entry
from scripts.lexicon.jieba import Usage
from scripts.lexicon.places import Place
from scripts.lexicon.ranking import Sense
from scripts.lexicon.wordnet import WordNet

# WordNet files Tibet, Hong Kong and Macao under Asia, or under nothing.
_ROOTS = {places.CHINA, "wn:08906952-n", "wn:08731148-n", "wn:08731423-n"}
_LANDFORMS = {"wn:09316454-n", "wn:09411430-n", "wn:09359803-n", "wn:09403734-n"}
_FREQUENT = 150  # in jieba's corpus
# Model-labelled exceptions: names whose entries in CC-CEDICT mislead about their commonest use.
_PLACES_FIRST = {"包头", "大理", "开封", "攀枝花", "海口"}
_WORDS_FIRST = {
    *("万载", "乐业", "仁和", "修文", "双塔", "古塔", "大悟", "小金", "平湖", "新民", "武侯"),
    *("水城", "永康", "永年", "沙河", "湖里", "满城", "灵石", "连城", "金水", "阿里", "龙井"),
    *("太湖", "巢湖", "崂山", "庐山", "黄山"),
}


def join(
    found: list[Place],
    senses: dict[str, list[Sense]],
    wordnet: WordNet,
    entries: dict[str, list[Entry]],
    usage: dict[str, Usage],
) -> dict[str, str]:
    """Add the place senses to `senses`, and return the place for each WordNet synset it absorbs."""

    def customary(place: Place) -> bool:
        if place.level == 1 or place.short in _PLACES_FIRST:
            return True
        if place.short in _WORDS_FIRST:
            return False
        group, use = entries.get(place.short, []), usage.get(place.short, Usage())
        own = [wordnet.concepts[sense.synset] for sense in senses.get(place.short, [])]
        ordinary = not all(entry.proper for entry in group)
        if place.level == 2:
            return not ordinary
        named = bool(group) and all(map(_is_division, group))
        foreign = any(not _in_china(concept.id, wordnet) for concept in own)
        return named and not (ordinary or foreign) and (use.tag == "ns" or use.count < _FREQUENT)

    absorbed: dict[str, str] = {}
    for name, place in places.names(found, customary):
        own = senses.get(name, [])
        for sense in own:
            kinds = wordnet.concepts[sense.synset].targets("@i") if sense.synset[0] == "w" else []
            if _in_china(sense.synset, wordnet) and not _LANDFORMS.intersection(kinds):
                # Canton is both 广东 and 广州 to the sources, and a city to WordNet.
                absorbed[sense.synset] = place.id
        senses[name] = [Sense(place.id, places.SOURCE, float("inf")), *own]
    # Only the list names its places: the other sources add such words as 光州 for 广州.
    for word, own in senses.items():
        senses[word] = [sense for sense in own if sense.synset not in absorbed]
    return absorbed


def _is_division(entry: Entry) -> bool:
    return any(kind in entry.senses[0].lower() for kind in ("county", "district", "city"))


def _in_china(synset: str, wordnet: WordNet) -> bool:
    concept = wordnet.concepts.get(synset)
    wholes = concept.targets("#p") if concept else []
    return synset in _ROOTS or any(_in_china(whole, wordnet) for whole in wholes)
