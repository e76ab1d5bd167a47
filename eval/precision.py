"""How many accepted entries are right, on ontologies that gave no label and set no setting.

python eval/precision.py REAL [--blind]

REAL is a folder of the public bots and tool schemas that ontologies/held-out-real.txt names. The
sample is the accepted entries with the least hashes: 300 from model-written ontologies, and 100
from the real ones, with their synonyms taken away. `--blind` prints those that have no label yet,
without source or score. ontologies/held-out-labels.tsv keeps the labels by hash.
"""

import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path

from common import ROOT, print_table
from scipy.stats import binomtest

import dstdict

FOLDER = ROOT / "eval/ontologies"
MERE_FORMS = {"inflection", "written"}
THRESHOLDS = (0.05, 0.025, 0.01)
MOST_VALUES = 30  # A longer list, such as one of animals, would fill the sample.

Claim = tuple[str, str, str]


def hashed(claim: Claim) -> str:
    return hashlib.sha256("\t".join(claim).encode()).hexdigest()[:12]


def real_slots(folder: Path) -> dstdict.Ontology:
    slots: dict[str, list[str]] = {}
    for source in sorted(folder.iterdir()):
        for name, slot in dstdict.import_lists(source, language="en").ontology.slots.items():
            if slot.kind == "categorical" and 2 <= len(slot.values) <= MOST_VALUES:
                slots.setdefault(name.rpartition(".")[2], list(slot.values))
    return dstdict.Ontology(slots=slots)


def is_rephrasing(value: str, entry: dstdict.Entry) -> bool:
    """No form of the value, and not the value with a word added either."""
    return MERE_FORMS.isdisjoint(entry.sources) and value.lower() not in entry.phrase.lower()


def coverage(dictionary: dstdict.Dictionary) -> tuple[int, int]:
    """Count the categorical values that have an accepted rephrasing, and all of them."""
    slots = dictionary.ontology.filled_slots
    values = {(n, v) for n, s in slots.items() if s.kind == "categorical" for v in s.values}
    accepted = ((s, v, e) for s, v, e in dictionary.entries() if e.status == "accepted")
    return len(values & {(s, v) for s, v, e in accepted if is_rephrasing(v, e)}), len(values)


def by_threshold(real: Path) -> Iterator[list[str]]:
    for name, source in (("Model-written", FOLDER / "held-out.yaml"), ("Real", real_slots(real))):
        counts = (coverage(dstdict.build(source, threshold=t)) for t in THRESHOLDS)
        yield [name, *(f"{served / values:.0%}" for served, values in counts)]


def row(name: str, accepted: int, labels: list[bool], served: int, values: int) -> list[str]:
    right = sum(labels)
    low, high = binomtest(right, len(labels)).proportion_ci()
    share = f"{right} of {len(labels)}: {right / len(labels):.1%} ({low:.1%} to {high:.1%})"
    return [name, f"{accepted:,}", share, f"{served} of {values}: {served / values:.0%}"]


def rows(real: Path) -> Iterator[list[str]]:
    lines = (FOLDER / "held-out-labels.tsv").read_text().splitlines()
    known = {line[:12]: line.endswith("right") for line in lines if not line.startswith("#")}
    parts = {"Model-written": (FOLDER / "held-out.yaml", 300), "Real": (real_slots(real), 100)}
    found, unlabelled = [], []
    for name, (source, size) in parts.items():
        dictionary = dstdict.build(source)
        accepted = [(s, v, e) for s, v, e in dictionary.entries() if e.status == "accepted"]
        sample = sorted(((s, v, entry.phrase) for s, v, entry in accepted), key=hashed)[:size]
        unlabelled += [
            (hashed(claim), *claim, ", ".join(dictionary.slots[claim[0]]))
            for claim in sorted(sample)
            if hashed(claim) not in known
        ]
        labels = [known.get(hashed(claim), False) for claim in sample]
        found.append((name, len(accepted), labels, *coverage(dictionary)))
    if unlabelled:
        print(*map("\t".join, unlabelled if "--blind" in sys.argv else ()), sep="\n")
        sys.exit(f"{len(unlabelled)} entries of the sample have no label.")
    yield from (row(*part) for part in found)
    yield row(
        "Both", *(one + other for one, other in zip(*(part[1:] for part in found), strict=True))
    )


if __name__ == "__main__":
    table = list(rows(Path(sys.argv[1])))
    print_table(
        ["Ontologies", "Accepted", "Right in the sample", "Values with a true rephrasing"], table
    )
    print_table(["Threshold", *map(str, THRESHOLDS)], by_threshold(Path(sys.argv[1])))
