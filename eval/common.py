"""What the measuring scripts share."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
RECIPES = ROOT / "recipes"
# This process loads the English encoder with transformers, and encodes one word.
TRANSFORMERS_PEER = [
    sys.executable,
    "-c",
    """
from transformers import AutoModel, AutoTokenizer
from dstdict.vectors.encoder import Encoder
from dstdict.vectors.naming import ENGLISH_ENCODER
folder = Encoder(ENGLISH_ENCODER).folder
AutoModel.from_pretrained(folder)(**AutoTokenizer.from_pretrained(folder)("a", return_tensors="pt"))
""",
]


def data_folder() -> Path:
    if not os.environ.get("DSTDICT_DATA"):
        sys.exit("Set DSTDICT_DATA to the data folder.")
    return Path(os.environ["DSTDICT_DATA"]).absolute()


def papers_constraints(names: Iterable[str] = ("WordNet−", "PPDB−", "PPDB+")) -> dict[str, list]:
    """The counter-fitting paper's files, by the names of its Table 3."""
    files = {"WordNet−": "wordnet_antonyms", "PPDB−": "ppdb_antonyms", "PPDB+": "ppdb_synonyms"}
    paths = [data_folder() / f"constraints/{files[name]}.txt" for name in names]
    return {kind: [p for p in paths if kind in p.name] for kind in ("synonyms", "antonyms")}


def papers_flags() -> list[object]:
    files = papers_constraints()
    return [part for kind in files for path in files[kind] for part in (f"--{kind}", path)]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Markdown, as docs/results.md has it. Each row is printed as soon as it is known."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float


def measure(command: Sequence[object], environment: Mapping[str, str] | None = None) -> Cost:
    """Wall time, and the peak of the summed resident memory of a command and its children."""
    import psutil

    start, peak = time.perf_counter(), 0
    arguments, variables = [*map(str, command)], {**os.environ, **(environment or {})}
    with psutil.Popen(arguments, env=variables, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(0.1)
            except (psutil.NoSuchProcess, psutil.TimeoutExpired):
                continue
    if process.returncode:
        sys.exit(f"Failed: {' '.join(arguments)}")
    return Cost(time.perf_counter() - start, peak / 1e9)


def dstdict_command(*arguments: object) -> list[object]:
    return [sys.executable, "-m", "dstdict", *arguments]
