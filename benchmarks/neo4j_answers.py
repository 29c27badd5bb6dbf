"""Whether both stores give the same verdicts: `python -m benchmarks.neo4j_answers DATA`."""

import argparse
import sys
from pathlib import Path

from benchmarks import scratch
from benchmarks.corpora import held_out, sentences
from yunhan import Engine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ocnli/dev.json")
    pairs = sentences(held_out(parser.parse_args().data, "ocnli"))
    differing = 0
    with scratch.home() as folder, scratch.neo4j_server(folder) as server:
        Engine().kb.copy(server.uri)
        for model in ("paper", None):
            runs = (Engine(store=s, model=model).judge_many(pairs) for s in (None, server.uri))
            verdicts = [[v.to_dict() | {"kb_revision": ""} for v in run] for run in runs]
            same = sum(one == other for one, other in zip(*verdicts, strict=True))
            cited = sum(any(step["path"] for step in verdict["steps"]) for verdict in verdicts[1])
            name = verdicts[1][0]["model"]
            print(f"{name}: {same:,} of {len(pairs):,} verdicts identical; {cited:,} cite facts")
            differing += len(pairs) - same
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()
