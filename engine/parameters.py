"""The parameters of a model, a search or a training run: their bounds, and their written form."""

import math
import re
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import TYPE_CHECKING, TypeVar, get_type_hints

from yunhan.kb.errors import InputError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Parameters = TypeVar("Parameters", bound="DataclassInstance")


def check_range(parameters: object, low: float, high: float, *names: str) -> None:
    for name in names:
        if not low <= (value := getattr(parameters, name)) <= high:
            bounds = f"at least {low}" if high == math.inf else f"from {low} to {high:,}"
            raise InputError(f"{name.replace('_', ' ')} must be {bounds}, not {value}")


def assigned(parameters: Parameters, assignments: Iterable[str]) -> Parameters:
    """A copy with each `NAME=VALUE` applied. Commas part the items of a list."""
    from pydantic import TypeAdapter, ValidationError

    known = {field.name: field for field in fields(parameters)}
    types, changes = get_type_hints(type(parameters)), {}
    for assignment in assignments:
        name, equals, text = map(str.strip, assignment.partition("="))
        if not equals or not (field := known.get(name.replace("-", "_"))):
            raise InputError(f"{assignment!r} is not NAME=VALUE with one of {', '.join(known)}")
        value = re.findall(r"[^\s,，、]+", text) if isinstance(field.default, tuple) else text
        try:
            changes[field.name] = TypeAdapter(types[field.name]).validate_python(value)
        except ValidationError as error:
            raise InputError(f"{name} cannot be {text!r}. {error.errors()[0]['msg']}") from None
    return replace(parameters, **changes)
