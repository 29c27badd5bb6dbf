"""A user's own Cypher query, and its answer as plain values."""

import base64
import math
from collections.abc import Mapping
from itertools import islice

from neo4j import ManagedTransaction, unit_of_work
from neo4j.exceptions import Neo4jError
from neo4j.graph import Node, Path, Relationship
from neo4j.time import Duration

from yunhan.kb.errors import InputError, StoreError
from yunhan.kb.neo4j.answer import CypherAnswer
from yunhan.kb.neo4j.connection import Connection

_LONGEST = 86_400


def run(
    connection: Connection,
    query: str,
    parameters: Mapping[str, object],
    *,
    write: bool,
    timeout: float,
    max_rows: int,
) -> CypherAnswer:
    if not query.strip():
        raise InputError("the query is empty")
    if not 0 < timeout <= _LONGEST:
        raise InputError(f"the time limit is in seconds, above 0 and at most {_LONGEST:,}")

    # The server counts in milliseconds, and reads 0 as no limit.
    @unit_of_work(timeout=math.ceil(timeout * 1000) / 1000)
    def work(transaction: ManagedTransaction) -> CypherAnswer:
        try:
            result = transaction.run(query, dict(parameters))
        except (TypeError, ValueError, OverflowError) as error:
            raise InputError(f"Neo4j cannot be sent this query or parameter: {error}") from error
        rows = tuple(tuple(map(_plain, row)) for row in islice(result, max_rows + 1))
        if len(rows) > max_rows:
            raise InputError(f"over {max_rows:,} rows came back; add a LIMIT or raise --max-rows")
        counters = vars(result.consume().counters)
        changes = tuple(sorted((name, n) for name, n in counters.items() if name[0] != "_"))
        return CypherAnswer(tuple(result.keys()), rows, changes, connection.name)

    try:
        return connection.write(work) if write else connection.read(work)[0]
    except StoreError as error:
        code = str(error.__cause__.code) if isinstance(error.__cause__, Neo4jError) else ""
        if code.endswith("AccessMode"):
            raise InputError("the query would change the database; allow it with --write") from None
        if "TransactionTimedOut" in code or code.endswith("LockClientStopped"):
            raise InputError(f"the query ran past {timeout:g} s; raise --timeout") from None
        if code.startswith("Neo.ClientError.Statement"):
            raise InputError(str(error)) from None
        raise


def _plain(value: object) -> object:
    """Only what JSON can hold. A node is its properties, and a path its nodes and edges in turn."""
    match value:
        case None | int() | float() | str():
            return value
        case Relationship():
            return {"type": value.type} | {key: _plain(each) for key, each in value.items()}
        case Node() | dict():
            return {key: _plain(each) for key, each in value.items()}
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return _plain([value.start_node, *(part for step in steps for part in step)])
        case bytes() | bytearray():
            return base64.b64encode(value).decode()
        case list() | tuple() if not isinstance(value, Duration):
            return list(map(_plain, value))
    return str(value)
