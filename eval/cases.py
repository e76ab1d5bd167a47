"""How many of the model-written traps in cases.yaml a default build avoids."""

import yaml
from common import ROOT, print_table

import dstdict


def slips(case: dict) -> tuple[set[str], set[str]]:
    """The wrong phrases that are accepted, and those that are offered at all."""
    ontology = dstdict.Ontology.model_validate({"slots": {case["slot"]: case["values"]}})
    entries = dstdict.build(ontology).slots[case["slot"]][case["value"]]
    wrong = [e for e in entries if e.key in case["never"] and e.status != "rejected"]
    return {e.key for e in wrong if e.status == "accepted"}, {e.key for e in wrong}


if __name__ == "__main__":
    rows = []
    for kind, cases in yaml.load((ROOT / "eval/cases.yaml").read_text(), yaml.BaseLoader).items():
        accepted, offered = zip(*map(slips, cases), strict=True)
        passed = [f"{sum(not s for s in found)} of {len(cases)}" for found in (accepted, offered)]
        failed = [f"{c['value']} ← {min(s)}" for c, s in zip(cases, accepted, strict=True) if s]
        rows.append([kind, *passed, ", ".join(failed)])
    print_table(["Kind", "No wrong phrase accepted", "None even suggested", "Failures"], rows)
