"""Cypher from someone who may only read the graph.

A read transaction still loads files and URLs, calls procedures and runs administrative commands.
So the server plans the query first, and it runs only if every part of the plan is known to read.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from neo4j import ManagedTransaction, ResultSummary, unit_of_work
from neo4j.exceptions import Neo4jError

from yunhan.kb.errors import InputError, StoreError
from yunhan.kb.neo4j import cypher
from yunhan.kb.neo4j.answer import CypherAnswer
from yunhan.kb.neo4j.connection import Connection

_READING = re.compile(
    r"\w*(Scan|Seek|SeekByRange|Join|FromCountStore|Aggregation|Distinct|Sort|Top|Limit|Union)"
    r"|\w*(Expand|ShortestPath)\w*|\w*(Semi|RollUp|Conditional)Apply|Triadic\w+"
    r"|Anti|Apply|Argument|ArgumentTracker|AssertSameNode|AssertSameRelationship|CacheProperties"
    r"|CartesianProduct|Eager|EmptyResult|EmptyRow|Filter|NullifyMetadata|Optional|PreserveOrder"
    r"|ProduceResults|ProjectEndpoints|Projection|Repeat|Skip|Trail|Unwind"
)
# A subquery under CASE or in a list has no operators in the plan, only its place in the details.
_UNPLANNED = re.compile(r"\b(COLLECT|COUNT|EXISTS) \{")
# A plug-in's function may run any query, and its name always has a namespace.
_NAMESPACED = re.compile(r"(?<![\w`.])([\w`]+)(?:\.[\w`]+)+\(")
_BUILT_IN = {"date", "datetime", "duration", "localdatetime", "localtime", "point", "time"}


def run(connection: Connection, query: str, *, timeout: float, max_rows: int) -> CypherAnswer:
    _check(_explain(connection, query, timeout))
    try:
        return cypher.run(connection, query, {}, write=False, timeout=timeout, max_rows=max_rows)
    except InputError as error:  # this caller has no options to raise
        raise InputError(re.sub(r"(;| or) raise --\S+$", "", str(error))) from None


def _explain(connection: Connection, query: str, timeout: float) -> ResultSummary:
    @unit_of_work(timeout=timeout)
    def work(transaction: ManagedTransaction) -> ResultSummary:
        return transaction.run(f"EXPLAIN {query}").consume()

    try:
        return connection.read(work)[0]
    except UnicodeError:
        raise InputError("the query has a character that Neo4j cannot be sent") from None
    except StoreError as error:
        if isinstance(error.__cause__, Neo4jError) and "ClientError" in str(error.__cause__.code):
            raise InputError(str(error)) from None
        raise


def _check(summary: ResultSummary) -> None:
    if summary.query_type != "r" or not summary.plan:
        raise _refused("the query would change or administer the database")
    for operator in _operators(summary.plan):
        name = re.split("[(@]", operator["operatorType"])[0]
        details = operator.get("args", {}).get("Details", "")
        if not _READING.fullmatch(name):
            raise _refused(f"the query's plan has {name}")
        if _UNPLANNED.search(details):
            raise InputError(
                "the server's plan does not show what a subquery does; give it a clause of its"
                " own, as in WITH COUNT { … } AS n"
            )
        for call in _NAMESPACED.finditer(details):
            if call[1] not in _BUILT_IN:
                raise _refused(f"the query calls {call[0]})")


def _operators(plan: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    yield plan
    for child in plan.get("children", ()):
        yield from _operators(child)


def _refused(cause: str) -> InputError:
    return InputError(f"{cause}, and this box only reads the graph; use `yunhan cypher`")
