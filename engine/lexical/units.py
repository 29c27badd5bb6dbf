"""Converting between units, through pint."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from yunhan.engine import wordlists
from yunhan.kb import folders

_GROUP_MEASURES = wordlists.words("constructions", "group_measures")
_CURRENCIES = ("CNY", "USD", "EUR", "GBP", "JPY", "HKD", "KRW", "RUB")
_OWN_DIMENSIONS = (
    *_CURRENCIES,
    "age",
    "celsius_reading",
    "discount",
    "multiple",
    "percentage_point",
)


def counts(unit: str) -> bool:
    """Whether it is a measure word or nothing, rather than a unit."""
    return unit not in wordlists.kinds("units")


def is_money(unit: str) -> bool:
    return wordlists.kinds("units").get(unit, "").startswith(_CURRENCIES) or unit == "块"


def readings(unit: str) -> tuple[str, ...]:
    """Beside another unit, 分 is short for a minute or a cent."""
    return ("分钟", "分钱") if unit == "分" else (unit,)


@cache
def factor(source: str, target: str) -> float | None:
    """What a number of `source` is multiplied by to give `target`, if they measure alike."""
    if source == target:
        return 1.0
    if counts(source) and counts(target):
        return 1.0 if single(source) and single(target) else None
    values = wordlists.kinds("units")
    first, second = (values.get("元" if unit == "块" else unit) for unit in (source, target))
    if not first or not second:
        # 花了三万 leaves out its 元.
        return 1.0 if {first or source, second or target} == {"CNY", ""} else None
    if first == second:
        return 1.0
    (size, dimension), (other_size, other) = _in_base_units()[first], _in_base_units()[second]
    return size / other_size if dimension == other else None


def single(measure: str) -> bool:
    """Whether a measure word counts things one by one."""
    kind = wordlists.kinds("measures").get(measure)
    return measure not in _GROUP_MEASURES and kind not in ("container", "event")


@cache
def _in_base_units() -> dict[str, tuple[float, str]]:
    """Each value of units.txt, as a size and its base units. Kept, since pint is slow to load."""
    values = sorted(set(wordlists.kinds("units").values()))

    def convert(folder: Path) -> None:
        import pint

        registry: pint.UnitRegistry[Any] = pint.UnitRegistry()
        for name in _OWN_DIMENSIONS:
            registry.define(f"{name} = [{name.lower()}]")
        based: dict[str, Any] = {
            value: registry.Quantity(value).to_base_units() for value in values
        }
        table = {value: (each.m, str(sorted(each.unit_items()))) for value, each in based.items()}
        (folder / "units.json").write_text(json.dumps(table), "ascii")

    digest = hashlib.sha256(repr(values).encode()).hexdigest()[:12]
    with folders.reading(
        folders.build_once(folders.cache() / f"units-{digest}", convert)
    ) as folder:
        return dict(json.loads((folder / "units.json").read_bytes()))
