"""How many accepted entries are right, on ontologies that no setting was chosen on.

The sample is the 300 accepted entries with the least hashes. `--blind` prints those that have no
label yet, without source or score, for a model to label in ontologies/held-out-labels.tsv.
"""

import hashlib
import sys

from common import ROOT, print_table
from scipy.stats import binomtest

import dstdict

FOLDER = ROOT / "eval/ontologies"
SAMPLE = 300
MERE_FORMS = {"inflection", "written", "spelling"}

Claim = tuple[str, str, str]


def labels() -> dict[Claim, bool]:
    lines = (FOLDER / "held-out-labels.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return {(slot, value, phrase): label == "right" for slot, value, phrase, label in rows}


def is_rephrasing(value: str, entry: dstdict.Entry) -> bool:
    """No form of the value, and not the value with a word added either."""
    return MERE_FORMS.isdisjoint(entry.sources) and value.lower() not in entry.phrase.lower()


if __name__ == "__main__":
    dictionary = dstdict.build(FOLDER / "held-out.yaml")
    accepted = [(s, v, e) for s, v, e in dictionary.entries() if e.status == "accepted"]
    claims = [(slot, value, entry.phrase) for slot, value, entry in accepted]
    sample = sorted(claims, key=lambda c: hashlib.sha256("\t".join(c).encode()).digest())[:SAMPLE]
    known = labels()
    if unlabelled := [claim for claim in sample if claim not in known]:
        if "--blind" in sys.argv:
            print(*("\t".join(claim) for claim in sorted(unlabelled)), sep="\n")
        sys.exit(f"{len(unlabelled)} entries of the sample have no label.")
    right = sum(known[claim] for claim in sample)
    low, high = binomtest(right, len(sample)).proportion_ci()
    slots = dictionary.ontology.filled_slots
    values = {
        (n, v) for n, slot in slots.items() if slot.kind == "categorical" for v in slot.values
    }
    served = values & {(s, v) for s, v, entry in accepted if is_rephrasing(v, entry)}
    row = [
        f"{len(accepted):,}",
        f"{right} of {len(sample)}: {right / len(sample):.1%} ({low:.1%} to {high:.1%})",
        f"{len(served)} of {len(values)}: {len(served) / len(values):.0%}",
    ]
    print_table(["Accepted", "Right in the sample", "Values with a true rephrasing"], [row])
