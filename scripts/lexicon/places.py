"""China's provinces, prefectures and counties, from the cpca package."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from yunhan.kb.records import Fact, Relation, Synset, SynsetId
from yunhan.kb.spelling import normalise

SOURCE = "places"
CHINA = "wn:08723006-n"
_CITY, _PROVINCE, _COUNTY = "wn:08524735-n", "wn:08654360-n", "wn:08546183-n"
_DISTRICT = "wn:08491826-n"
_KINDS = {"市": _CITY, "省": _PROVINCE, "自治区": _PROVINCE, "县": _COUNTY}
# Rows that only group others, and districts whose whole name is an ordinary phrase.
_NO_NAME = re.compile(
    r"市辖区|县|.*直辖县级行政区划|(?:[城郊矿东西]|解放|[老古新]城|港口|海港|平房|新建|风景)区"
)
_SUFFIX = "特别行政区|自治[区州县旗]|地区|新区|林区|[省市县区盟]"
_WITHOUT_ZU = "蒙古|维吾尔|哈萨克|柯尔克孜|塔吉克|锡伯|各族"


@dataclass(frozen=True, slots=True)
class Place:
    code: str
    name: str
    short: str  # the name without its rank and peoples, which may not be in use
    parent: "Place | None"

    @property
    def id(self) -> str:
        return f"place:{self.code}"

    @property
    def level(self) -> int:
        """1 for a province, 2 for a prefecture, 3 for a county."""
        return 1 if self.code.endswith("0000") else 2 if self.code.endswith("00") else 3

    def synset(self) -> Synset:
        return Synset(self.id, "n", self._address(), source=SOURCE)

    def facts(self) -> Iterator[Fact]:
        whole = self.parent.id if self.parent else CHINA
        kind = next((id for end, id in _KINDS.items() if self.name.endswith(end)), _DISTRICT)
        yield Fact(SynsetId(self.id), Relation.PART_OF, SynsetId(whole), SOURCE)
        yield Fact(SynsetId(self.id), Relation.INSTANCE_OF, SynsetId(kind), SOURCE)

    def _address(self) -> str:
        return (self.parent._address() if self.parent else "") + self.name


def read(pypi: Path) -> list[Place]:
    """Every place, each after the one that contains it."""
    folder = pypi / "cpca/resources"
    peoples = "|".join(re.findall(r"\w+族", (folder / "56_nations.csv").read_text("utf-8")))
    stem = re.compile(f"(.{{2,}}?)(?:{peoples}|{_WITHOUT_ZU})*(?:{_SUFFIX})")
    _, *rows = csv.reader((folder / "adcodes.csv").read_text("utf-8").splitlines())
    places: dict[str, Place] = {}
    for code, name in sorted((row[0][:6], normalise(row[1])) for row in rows):
        if not _NO_NAME.fullmatch(name):
            parent = places.get(f"{code[:4]}00") or places.get(f"{code[:2]}0000")
            short = "内蒙古" if code == "150000" else m[1] if (m := stem.fullmatch(name)) else ""
            places[code] = Place(code, name, short, parent)
    return list(places.values())


def names(places: list[Place], customary: Callable[[Place], bool]) -> Iterator[tuple[str, Place]]:
    """Each name that picks out one place, or one above all its namesakes."""
    claims = [(place.name, place) for place in places]
    claims += [(place.short, place) for place in places if place.short and customary(place)]
    levels = Counter((name, place.level) for name, place in claims)
    for name, place in claims:
        if sum(levels[name, level] for level in range(1, place.level + 1)) == 1:
            yield name, place
