import inspect
from typing import get_args, get_type_hints

from yunhan import Engine, results


def own_types(annotation, found):
    if inspect.isclass(annotation) and annotation.__module__.startswith("yunhan"):
        if annotation not in found:
            found.add(annotation)
            for held in get_type_hints(annotation).values():
                own_types(held, found)
    else:
        for part in get_args(annotation):
            own_types(part, found)


def test_whatever_a_public_call_returns_can_be_imported():
    found = set()
    for owner in (Engine, results.Curator):
        for name, method in inspect.getmembers(owner, inspect.isfunction):
            if not name.startswith("_"):
                returned = inspect.signature(method).return_annotation
                holder = type("Holder", (), {"__annotations__": {"value": returned}})
                own_types(get_type_hints(holder, vars(results))["value"], found)
    assert {results.Verdict, results.Finding, results.SynsetId} <= found
    assert found <= {getattr(results, name) for name in results.__all__}
