import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from yunhan.kb.errors import InputError
from yunhan.kb.records import Synset

SKOS = "http://www.w3.org/2004/02/skos/core#"


@pytest.mark.parametrize(
    ("name", "source"), [("wordnet.xml", "lmf-tea"), ("wordnet.ttl", "rdf-wordnet")]
)
def test_one_wordnet_in_either_format(load, samples, related, name, source):
    imported = load(samples / name)
    assert imported.lexicon.sources[0].licence == "CC0"
    assert Synset(f"{source}:green", "n", "不发酵的茶", source=source) in imported.records
    assert imported.skipped == {"in another language": 1, "the relation derivation": 1}
    relation = related(samples / name)
    assert relation("绿茶", "茶") == "hypernym"
    assert relation("淡", "浓") == "antonym"
    assert relation("浓", "浓度") == "attribute"


def test_lexicons_under_one_name_keep_their_licences(load, samples):
    (source,) = load(samples / "wordnet.xml", source="tea").lexicon.sources
    assert (source.name, source.licence) == ("tea", "CC0; MIT")


def test_omws_ids_join_the_bundled_synsets(load, samples, saved):
    text = (samples / "wordnet.xml").read_text("utf-8").replace('"any"', '"omw-cmn-07933274-n"')
    assert "lmf-tea:green hypernym wn:07933274-n" in load(saved("omw.xml", text)).lines


def test_skos(load, samples, related):
    imported = load(samples / "thesaurus.ttl")
    assert imported.lexicon.sources[0].licence == "CC BY 4.0"
    assert imported.skipped == {
        "in another language": 2,
        "stated before": 2,
        "a link to something outside the file": 1,
        "the property skos:related": 1,
    }
    relation = related(samples / "thesaurus.ttl")
    assert relation("拿铁", "拿铁咖啡") == "synonym"
    assert relation("拿铁", "饮料") == "hypernym"
    assert relation("奶泡", "咖啡") == "whole"


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("wordnet.xml", 'synset="weak"', 'synset="gone"', "line 13: no Synset has the id gone"),
        ("wordnet.xml", ' writtenForm="淡"', "", "line 13: a Lemma needs"),
        ("wordnet.xml", "</LexicalResource>", "", "line 25: is not valid XML"),
        ("wordnet.ttl", "<#e4-1> o:reference", "<#e4-1> x:reference", "line 16: is not valid RDF"),
        ("wordnet.ttl", '"淡"', '""', "<e4>: the word is empty"),
    ],
)
def test_a_fault_is_placed(load, samples, saved, name, old, new, message):
    with pytest.raises(InputError, match=message):
        load(saved(name, (samples / name).read_text("utf-8").replace(old, new)))


@pytest.fixture
def address():
    """A server of the test's own, which no reading may call."""
    calls = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            calls.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/x"
        server.shutdown()
    assert not calls


def _rdf_xml(doctype, label):
    return f"""<?xml version="1.0" encoding="GBK"?><!DOCTYPE rdf:RDF {doctype}>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="{SKOS}">
    <s:Concept rdf:about="#c"><s:prefLabel>{label}</s:prefLabel></s:Concept></rdf:RDF>"""


def test_a_dtd_is_not_fetched(load, samples, saved, address):
    text = (samples / "wordnet.xml").read_text("utf-8").replace("absent.dtd", address)
    assert load(saved("a.xml", text)).records == load(samples / "wordnet.xml").records
    path = saved("a.rdf", _rdf_xml(f'SYSTEM "{address}" [<!ENTITY t "茶">]', "绿&t;"), "gbk")
    assert load(path, encoding="gbk").lines[1] == "绿茶 sense skos-a:c"


@pytest.mark.parametrize(
    "entities",
    [
        '<!ENTITY t SYSTEM "{}">',
        '<!ENTITY % p SYSTEM "{}">%p;',
        '<!ENTITY u "a"><!ENTITY t "&u;&u;">',
    ],
)
def test_external_and_nested_entities_are_refused(load, saved, address, entities):
    doctype = f"[{entities.format(address)}]"
    lmf = f"<!DOCTYPE LexicalResource {doctype}><LexicalResource>&t;</LexicalResource>"
    for name, text in (("a.rdf", _rdf_xml(doctype, "&t;")), ("a.xml", lmf)):
        with pytest.raises(InputError, match="line 1: the entity"):
            load(saved(name, text))


def test_a_context_is_not_fetched(load, saved, address):
    def document(context):
        return saved("a.jsonld", json.dumps({"@context": context, "@id": "#c", "label": "茶"}))

    local = {"label": f"{SKOS}prefLabel"}
    assert load(document(local)).lines[1] == "茶 sense skos-a:c"
    scoped = {"label": {"@id": f"{SKOS}prefLabel", "@context": address}}
    for context in (address, [local, [address]], {"@import": address}, scoped):
        with pytest.raises(InputError, match="does not fetch"):
            load(document(context))


def test_rdf_over_the_limit_is_refused(load, samples, monkeypatch):
    monkeypatch.setattr("yunhan.loaders.lexicons.triples.MAX_CHARACTERS", 100)
    with pytest.raises(InputError, match="over the limit of 100 characters"):
        load(samples / "thesaurus.ttl")
