"""What the service adds to one pair, and its rate and memory under many clients and a curator.

python -m benchmarks.service_speed [--pairs FILE] [--seconds 300] [--clients 32] [--edit-every 5]
"""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count, cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

import yunhan
from benchmarks.corpora import OWN
from yunhan.engine.collector import collect_rarely
from yunhan.loaders.pairs import Pair, read_pairs

Pairs = Sequence[tuple[str, str]]
_ROUNDS = 10


class Client:
    """One connection, kept alive. An HTTP library would take more of the cores than the server."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def post(self, path: str, body: object) -> int:
        content = json.dumps(body).encode()
        head = f"POST /api/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json"
        self._writer.write(f"{head}\r\nContent-Length: {len(content)}\r\n\r\n".encode() + content)
        reply = await self._reader.readuntil(b"\r\n\r\n")
        await self._reader.readexactly(int(re.findall(rb"content-length: (\d+)", reply)[0]))
        return int(reply.split()[1])

    async def judge(self, pair: tuple[str, str]) -> int:
        return await self.post("judge", {"text": pair[0], "hypothesis": pair[1]})

    def close(self) -> None:
        self._writer.close()


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


async def connect(port: int) -> Client:
    return Client(*await asyncio.open_connection("127.0.0.1", port))


@contextmanager
def serving(store: Path) -> Iterator[tuple[psutil.Process, int]]:
    command = [sys.executable, "-m", "yunhan", "serve", "--port", "0", "--store", str(store)]
    environment = {name: value for name, value in os.environ.items() if name != "YUNHAN_TOKEN"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stderr
            ports = (port for line in server.stderr for port in re.findall(r"\.1:(\d+)", line))
            yield psutil.Process(server.pid), int(next(ports))
        finally:
            server.terminate()


async def one_pair(engine: yunhan.Engine, server: psutil.Process, port: int, pairs: Pairs) -> None:
    """Each pair goes both ways in turn, so that other load falls on both alike."""
    client = await connect(port)
    direct, served = [], []
    before = time.process_time(), cpu_seconds(server)
    for pair in pairs:
        start = time.perf_counter()
        engine.judge(*pair)
        middle = time.perf_counter()
        assert await client.judge(pair) == 200
        direct.append(1000 * (middle - start))
        served.append(1000 * (time.perf_counter() - middle))
    client.close()
    own = 1000 * (time.process_time() - before[0]) / len(pairs)
    other = 1000 * (cpu_seconds(server) - before[1]) / len(pairs)
    extra = median(b - a for a, b in zip(direct, served, strict=True))
    print(f"one pair, median ms: Python {median(direct):.1f}, HTTP {median(served):.1f}", end="")
    print(f", difference {extra:.1f}")
    print(f"one pair, mean ms of CPU: Python and the client {own:.1f}, the server {other:.1f}")


async def crowd(
    port: int, pairs: Pairs, clients: int, seconds: float, pause: float
) -> Counter[str]:
    """Clients that each send one pair at a time, and a curator who pauses between edits."""
    end, supply, counts = time.monotonic() + seconds, cycle(pairs), Counter[str]()

    async def judge() -> None:
        client = await connect(port)
        while time.monotonic() < end:
            counts["pairs" if await client.judge(next(supply)) == 200 else "errors"] += 1
        client.close()

    async def curate() -> None:
        client = await connect(port)
        for number in count():
            fact = {"head": f"新品种{time.time_ns()}", "relation": "hypernym", "tail": "狗"}
            path, body = ("kb/undo", {}) if number % 2 else ("kb/add", fact)
            counts["edits" if await client.post(path, body) == 200 else "errors"] += 1
            if time.monotonic() + pause >= end:
                break
            await asyncio.sleep(pause)
        client.close()

    await asyncio.gather(curate(), *(judge() for _ in range(clients)))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=Path, default=OWN / "tuning_everyday.jsonl")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--edit-every", type=float, default=5, help="seconds")
    options = parser.parse_args()
    load = options.clients, options.seconds / _ROUNDS, options.edit_every
    pairs = [(r.text, r.hypothesis) for r in read_pairs(options.pairs) if isinstance(r, Pair)]
    # Python's side is set up as the command line is, for its best rate.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_rarely()
    with TemporaryDirectory() as folder, serving(Path(folder, "served.sqlite")) as (server, port):
        engine = yunhan.Engine(store=Path(folder, "direct.sqlite"))
        engine.judge(*pairs[0])
        asyncio.run(one_pair(engine, server, port, pairs[:300]))
        list(engine.judge_many(pairs))
        print("round  batch/s  served/s  share  by CPU time  edits  errors  server MB  load")
        shares, totals = [], Counter[str]()
        for number in range(1, _ROUNDS + 1):
            # Measured anew each round, with the server idle, since other load comes and goes.
            start, used = time.perf_counter(), time.process_time()
            list(engine.judge_many(pairs))
            batch = len(pairs) / (time.perf_counter() - start)
            batch_cost = (time.process_time() - used) / len(pairs)
            start, used = time.perf_counter(), cpu_seconds(server)
            counts = asyncio.run(crowd(port, pairs, *load))
            rate = counts["pairs"] / (time.perf_counter() - start)
            cost = (cpu_seconds(server) - used) / counts["pairs"]
            shares.append((rate / batch, batch_cost / cost))
            totals += counts
            print(
                f"{number:5} {batch:8.0f} {rate:9.0f} {rate / batch:6.0%} {batch_cost / cost:12.0%}"
                f" {counts['edits']:6} {counts['errors']:7} {server.memory_info().rss / 1e6:10.0f}"
                f" {psutil.getloadavg()[0]:5.1f}",
                flush=True,
            )
    by_clock, by_cpu = map(median, zip(*shares, strict=True))
    print(f"median share of the batch rate: {by_clock:.0%}, and by CPU time {by_cpu:.0%}")
    print(f"{totals['pairs']:,} pairs, {totals['edits']} edits, {totals['errors']} errors")


if __name__ == "__main__":
    main()
