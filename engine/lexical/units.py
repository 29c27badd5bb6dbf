"""Converting between units, through pint."""

from functools import cache
from typing import TYPE_CHECKING, Any

from yunhan.engine import wordlists

_GROUP_MEASURES = wordlists.words("constructions", "group_measures")
if TYPE_CHECKING:
    import pint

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
    ratio = (_registry().Quantity(first) / _registry().Quantity(second)).to_base_units()
    return float(ratio.magnitude) if ratio.unitless else None


def single(measure: str) -> bool:
    """Whether a measure word counts things one by one."""
    kind = wordlists.kinds("measures").get(measure)
    return measure not in _GROUP_MEASURES and kind not in ("container", "event")


@cache
def _registry() -> "pint.UnitRegistry[Any]":
    """Loaded only when two different units meet, since it takes half a second."""
    import pint

    registry: pint.UnitRegistry[Any] = pint.UnitRegistry()
    for name in _OWN_DIMENSIONS:
        registry.define(f"{name} = [{name.lower()}]")
    return registry
