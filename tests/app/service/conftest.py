import threading
from contextlib import ExitStack

import httpx
import pytest

import yunhan
from yunhan.kb.neo4j.store import Neo4jStore
from yunhan.service.access import Access
from yunhan.service.application import create_app
from yunhan.service.server import address_of, http_server, listen


@pytest.fixture
def own_engine(tmp_path):
    return yunhan.Engine(store=tmp_path / "graph.sqlite")


@pytest.fixture
def serve(own_engine):
    """Starts a real server on loopback, and gives a client of it."""
    with ExitStack() as stack:

        def start(engine=own_engine, **access):
            listener = stack.enter_context(listen("127.0.0.1", 0))
            server = http_server(create_app(engine, Access(**access)))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            client = httpx.Client(base_url=address_of(listener), timeout=120, trust_env=False)
            return stack.enter_context(client)

        yield start


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def graph_server(empty_server):
    """An engine on Neo4j, whose graph is one fact."""
    store = Neo4jStore(empty_server.uri, lexicon=False)
    store.load()
    engine = yunhan.Engine(store=store)
    engine.kb.add("哈士奇", "hypernym", "狗")
    yield engine
    store.close()
