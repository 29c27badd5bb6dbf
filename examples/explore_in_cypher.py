"""Ask the graph, in Cypher, about the facts behind a proof. This only reads.

yunhan neo4j start
python examples/explore_in_cypher.py bolt://127.0.0.1:7687
"""

import argparse

import yunhan

WAY_UP = """
MATCH path = shortestPath((:Word {text: $word})-[:HYPERNYM*..6]->(:Word {text: $top}))
RETURN [node IN nodes(path) | node.text] AS words
"""
SIBLINGS = """
MATCH (:Word {text: $word})-[:HYPERNYM]->(kind:Word)<-[:HYPERNYM]-(other:Word)
WITH kind, other ORDER BY other.text
RETURN kind.text AS kind, collect(DISTINCT other.text)[..4] AS words
"""
PLACES_AROUND = """
MATCH path = (:Word {text: $place})-[:SENSE]->(:Synset)-[:PART_OF*1..3]->(region:Synset)
MATCH (name:Word)-[:SENSE]->(region)
WITH region, min(length(path)) AS distance, min(name.text) AS name
RETURN name ORDER BY distance, name
"""


def explore(engine: yunhan.Engine) -> None:
    text, hypothesis = "他在萧山区养了一只哈士奇。", "他在浙江养了一只动物。"
    verdict = engine.judge(text, hypothesis)
    print(f"{text} → {hypothesis} {verdict.label}, by {verdict.decided_by}")

    for row in engine.kb.cypher(WAY_UP, {"word": "哈士奇", "top": "动物"}):
        print("The way up:", " → ".join(row["words"]))

    for row in engine.kb.cypher(SIBLINGS, {"word": "哈士奇"}):
        print(f"Some other kinds of {row['kind']}:", "、".join(row["words"]))

    places = engine.kb.cypher(PLACES_AROUND, {"place": "萧山区"})
    print("萧山区 lies in:", "、".join(row["name"] for row in places))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("server", help="the URI that `yunhan neo4j start` prints")
    try:
        explore(yunhan.Engine(store=parser.parse_args().server))
    except yunhan.YunhanError as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
