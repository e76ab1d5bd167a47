"""How soon `resolve` starts and answers, how it scales, and what load `serve` holds.

The peer is a process that loads the encoder with transformers and encodes one word.
"""

import asyncio
import json
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from common import RECIPES, TRANSFORMERS_PEER, dstdict_command, measure, print_table
from map_lessons import indirect_answers

import dstdict
from dstdict.lexicon.frequency import frequent_words
from dstdict.model.decisions import Draft, Place

SLOT, CLIENTS, SECONDS, RUNS = "price range", 32, 60, 5


def answers() -> list[str]:
    """These are words and short sentences of every subject. Few are listed anywhere."""
    found = sorted({answer for slot in indirect_answers() for row in slot for answer in row[1:]})
    return random.Random(0).sample(found, len(found))


def median_by_meaning(dictionary: dstdict.Dictionary, slot: str) -> float:
    """Time only the answers that are chosen by meaning. With no caution, most are."""
    resolver, times = dstdict.Resolver(dictionary, min_confidence=0), []
    resolver.prepare()
    for text in answers()[:1_000]:
        start = time.perf_counter()
        if resolver.resolve(slot, text).how == "meaning":
            times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times)


def large_slot(size: int) -> dstdict.Dictionary:
    """Each value is two words, and has two synonyms."""
    words, chance = frequent_words("en", 30_000)[5_000:], random.Random(0)
    rows = [[" ".join(chance.sample(words, 2)) for _ in range(3)] for _ in range(size)]
    slots = {"thing": {"values": {value: synonyms for value, *synonyms in rows}}}
    return dstdict.import_lists(dstdict.Ontology(slots=slots))


def starts(path: Path) -> Iterator[list[str]]:
    (one := path.with_name("one.txt")).write_text("it mustn't cost the earth\n")
    (many := path.with_name("many.txt")).write_text("\n".join(answers()[:1_000]))
    commands = TRANSFORMERS_PEER, dstdict_command("resolve", path, SLOT, one)
    runs = [[measure(command).seconds for command in commands] for _ in range(RUNS + 1)][1:]
    peer, own = map(statistics.median, zip(*runs, strict=True))
    yield ["The peer", f"{peer:.2f} s"]
    yield ["A whole process that answers by meaning", f"{own:.2f} s, {own / peer:.2f} of the peer"]
    memory = measure(dstdict_command("resolve", path, SLOT, many)).gigabytes
    yield ["Peak memory over 1,000 answers", f"{1e3 * memory:.0f} MB"]


async def load(port: int, path: Path, requests: Iterator[tuple[str, dict]]) -> str:
    """Every client asks again as soon as it is answered. Halfway, a phrase is added to the file."""
    statuses, waits, end = Counter(), [], time.perf_counter() + SECONDS

    async def ask(streams: tuple, route: str, body: dict) -> tuple[int, dict]:
        (reader, writer), content = streams, json.dumps(body).encode()
        head = f"POST {route} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(content)}\r\n\r\n"
        writer.write(head.encode() + content)
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        length = int(head.split("content-length:")[1].split()[0])
        return int(head.split()[1]), json.loads(await reader.readexactly(length))

    async def client() -> None:
        streams = await asyncio.open_connection("127.0.0.1", port)
        while (start := time.perf_counter()) < end:
            statuses[(await ask(streams, *next(requests)))[0]] += 1
            waits.append(time.perf_counter() - start)

    async def reviewer() -> bool:
        await asyncio.sleep(SECONDS / 2)
        draft, phrase = Draft(dstdict.Dictionary.load(path)), f"tier {time.time_ns()}"
        draft.accept(Place("slots", SLOT, "cheap"), phrase)
        draft.dictionary.save(path)
        await asyncio.sleep(SECONDS / 4)
        streams = await asyncio.open_connection("127.0.0.1", port)
        return bool((await ask(streams, "/tag", {"text": phrase}))[1]["matches"])

    is_followed, *_ = await asyncio.gather(reviewer(), *(client() for _ in range(CLIENTS)))
    slowest = 1e3 * statistics.quantiles(waits, n=100)[-1]
    return (
        f"{statuses[200] / SECONDS:.0f} a second, {statuses.total() - statuses[200]} errors,"
        f" 99% within {slowest:.0f} ms; the change was {'' if is_followed else 'NOT '}followed"
    )


def served(path: Path) -> Iterator[list[str]]:
    texts = answers()
    mixes = {"every request by meaning": ["/resolve"], "half of them `/tag`": ["/resolve", "/tag"]}
    for name, routes in mixes.items():
        asked = ((routes[n % len(routes)], texts[n % len(texts)]) for n in count())
        requests = (
            (r, {"text": t} | ({"slot": SLOT} if r == "/resolve" else {})) for r, t in asked
        )
        command = [*map(str, dstdict_command("serve", path, "--port", 0, *sys.argv[1:]))]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = urlsplit(server.stdout.readline().strip()).port
                yield [f"`serve`, {name}", asyncio.run(load(port, path, requests))]
            finally:
                server.terminate()


def rows(path: Path) -> Iterator[list[str]]:
    dictionary = dstdict.build(RECIPES / "restaurant.yaml", path)
    yield from starts(path)
    yield ["A median answer by meaning", f"{median_by_meaning(dictionary, SLOT):.1f} ms"]
    small, large = (median_by_meaning(large_slot(size), "thing") for size in (10, 10_000))
    yield ["10,000 values against 10", f"{large:.1f} and {small:.1f} ms, {large / small:.1f} times"]
    yield from served(path)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print_table(["Benchmark", "Result"], rows(Path(folder, "restaurant.json")))
