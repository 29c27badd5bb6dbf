"""The routes that judge and read."""

import json

import pytest

from yunhan.service import shapes

PAIR = {"text": "约翰昨天买了一本小说。", "hypothesis": "约翰买了一本书。"}


def test_answers_are_those_of_the_python_api_and_fit_their_description(client, own_engine):
    pairs = [PAIR, {"text": "小李养了一只柯尔鸭。", "hypothesis": "小李养了一只鸭子。"}]
    expected = [own_engine.judge(**pair).to_dict() for pair in pairs]
    assert client.post("/api/judge", json=PAIR).json() == expected[0]
    many = client.post("/api/judge-many", json={"pairs": pairs * 150}).json()
    assert many == {"verdicts": expected * 150}
    shapes.Verdicts.model_validate(many)

    texts = {"source": "天晴了。房价上升了。", "answer": "房价下降了。天晴了。"}
    report = client.post("/api/check", json=texts).json()
    assert report == own_engine.check(**texts).to_dict()
    shapes.Report.model_validate(report)
    shapes.Health.model_validate(client.get("/api/health").json())


def test_lookup_and_relate_match_the_command_line(client, command):
    found = client.get("/api/lookup", params={"word": "狗"}).json()
    assert found == json.loads(command("lookup", "狗", "--json").stdout)
    related = client.get("/api/relate", params={"first": "狗", "second": "動物"}).json()
    assert related == json.loads(command("relate", "狗", "動物", "--json").stdout)
    assert shapes.WordRelation.model_validate(related).relation == "hypernym"


def test_a_neighbourhood_starts_at_its_word_and_names_every_end(client):
    graph = client.get("/api/neighbourhood", params={"word": "汽車", "limit": 40}).json()
    assert (graph["nodes"][0]["id"], len(graph["edges"]), graph["truncated"]) == (
        "w:汽车",
        40,
        True,
    )
    ends = {edge[end] for edge in graph["edges"] for end in ("from", "to")}
    assert ends == {node["id"] for node in graph["nodes"]}
    sense = next(edge["tail"] for edge in graph["edges"] if edge["relation"] == "sense")
    further = client.get("/api/neighbourhood", params={"word": sense}).json()
    assert further["nodes"][0]["definition"]
    assert "w:汽车" in {node["id"] for node in further["nodes"]}


def test_errors_name_the_field(client):
    for path, body, status, field in [
        ("judge", {"text": "猫"}, 422, "hypothesis"),
        ("judge", PAIR | {"text": " \u200b"}, 422, "text"),
        ("judge", PAIR | {"text": 7}, 422, "text"),
        ("judge", PAIR | {"hypothesis": "猫" * 10_001}, 422, "hypothesis"),
        ("judge", PAIR | {"store": "other.sqlite"}, 422, "store"),
        ("judge", [], 422, "body"),
        ("judge-many", {"pairs": [PAIR, PAIR | {"text": ""}]}, 422, "pairs[1].text"),
        ("judge-many", {"pairs": [PAIR] * 10_001}, 413, "pairs"),
        ("check", {"source": "猫在睡觉。", "answer": "……"}, 422, "answer"),
        ("check", {"source": "", "answer": "猫在睡觉。"}, 422, "source"),
        ("kb/add", {"head": "猫", "relation": "likes", "tail": "鱼"}, 422, "relation"),
        ("cypher", {"query": "RETURN 1"}, 422, "query"),
        ("read-pairs?encoding=a%00", {}, 422, "encoding"),
        ("absent", {}, 404, None),
    ]:
        reply = client.post(f"/api/{path}", json=body)
        error = shapes.Error.model_validate(reply.json())
        assert (reply.status_code, error.field) == (status, field), error
        assert "\n" not in error.error
    assert client.get("/api/lookup", params={"word": " "}).json()["field"] == "word"


@pytest.mark.parametrize(
    ("content", "kind", "status"),
    [
        (b'{"text": ', "application/json", 422),
        (json.dumps(PAIR, ensure_ascii=False).encode("gbk"), "application/json", 400),
        (json.dumps(PAIR), "application/x-www-form-urlencoded", 415),
        (json.dumps(PAIR | {"hypothesis": "书\ud800"}), "application/json", 200),
    ],
)
def test_odd_bodies_get_json_back(client, content, kind, status):
    reply = client.post("/api/judge", content=content, headers={"Content-Type": kind})
    assert (reply.status_code, "error" in reply.json()) == (status, status != 200)


def test_the_description_covers_the_routes(client):
    paths = client.get("/openapi.json").json()["paths"]
    names = "judge judge-many check relate lookup kb/add kb/remove kb/log kb/undo health"
    assert {f"/api/{name}" for name in names.split()} <= paths.keys()
