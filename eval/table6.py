"""Table 6 of Mrkšić et al. (2016): each dictionary is tuned on dev, and then scored on test."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from common import RECIPES, data_folder, print_table

import dstdict

COLUMNS = {
    "WOZ 2.0": ("woz", False),
    "DSTC2": ("dstc2", False),
    "DSTC2, lexical": ("dstc2", True),
    "Tourist": ("dstc3", True),
}
PAPER = {
    "No dictionary": "68.6 / 60.5",
    "GloVe": "72.5 / 60.9",
    "GloVe, counter-fitted": "73.4 / 62.8",
    "Paragram": "73.2 / 61.5",
    "Paragram, counter-fitted": "73.5 / 61.9",
}
RIVALS = {"TripPy's label map": "trippy_woz2.json", "NNDIAL's lists": "CamRestHDCSemiDict.json"}
NOT_RUN = "not run"


def rival_dictionary(name: str) -> dstdict.Dictionary:
    """Both files map a value or a slot's name to its phrases, and neither says which slot."""
    lines = (data_folder() / "dictionaries" / name).read_text().splitlines()
    lists = json.loads("\n".join(line for line in lines if not line.startswith("#")))
    lists = lists.get("label_maps", lists)
    lists["centre"] = [*lists.get("centre", []), "center", *lists.get("center", [])]
    ontology = json.loads((data_folder() / "ontologies/ontology_dstc2.json").read_text())

    def entries(key: str) -> list[dict[str, str]]:
        return [{"phrase": phrase} for phrase in lists.get(key, []) if phrase.strip()]

    slots = {s: v for s, v in ontology["informable"].items() if s != "name"}
    return dstdict.Dictionary.model_validate({
        "slots": {slot: {value: entries(value) for value in slots[slot]} for slot in slots},
        "slot_phrases": {slot: {"name": entries(slot)} for slot in slots},
    })  # fmt: skip


def cell(recipe: str, lexical: bool, row: dict[str, Any] | str | None) -> str:
    if recipe == "dstc3" and not (data_folder() / "dstc3/dstc3_test.tar.gz").exists():
        return NOT_RUN
    path, tracker = RECIPES / f"{recipe}.yaml", {"lexical": lexical}
    with TemporaryDirectory() as scratch:
        dictionary: dstdict.Dictionary | Path | None = None
        if isinstance(row, dict):
            best = dstdict.tune(path, scratch, tracker=tracker, **row)["best"]
            dictionary = Path(scratch, "dictionary.json")
        elif row and recipe == "dstc3":
            return NOT_RUN
        elif row:
            dictionary = rival_dictionary(row)
        result = dstdict.evaluate(path, dictionary, tracker=tracker)
    print(recipe, lexical, row, result.schedule_2, file=sys.stderr)
    text = f"{100 * result.joint_goal_accuracy:.1f}"
    if dictionary is None:
        return "{} ({:.1f} to {:.1f})".format(text, *(100 * end for end in result.interval))
    text += " ({:+.1f} to {:+.1f})".format(*(100 * end for end in result.gain.interval))
    return text + (f" at {best:g}" if isinstance(row, dict) else "")


def vector_rows(name: str, vectors: Path | None, constraints: Any) -> dict[str, Any]:
    given = {"method": "radius", "vectors": vectors}
    return {
        name: given | {"counter_fitting": {"steps": 0}},
        f"{name}, counter-fitted": given | {"constraints": constraints},
    }


def table(options: argparse.Namespace) -> Iterator[list[str]]:
    pairs = data_folder() / "constraints"
    papers = {
        "synonyms": [pairs / "ppdb_synonyms.txt"],
        "antonyms": [pairs / "ppdb_antonyms.txt", pairs / "wordnet_antonyms.txt"],
    }
    rows: dict[str, Any] = {"No dictionary": None}
    for name, file in (("GloVe", options.glove), ("Paragram", options.paragram)):
        found = vector_rows(name, file, papers)
        rows |= found if file else dict.fromkeys(found, NOT_RUN)
    rows |= vector_rows("MiniLM", None, None) | {"MiniLM, ranked": {"method": "ranked"}} | RIVALS
    for name, row in rows.items():
        if name in (options.only or rows):
            cells = [
                NOT_RUN if row == NOT_RUN else cell(*column, row) for column in COLUMNS.values()
            ]
            yield [name, *cells, PAPER.get(name, "")]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--glove", type=Path, help="GloVe Common Crawl, in any format that we read")
    parser.add_argument("--paragram", type=Path, help="Paragram-SL999")
    parser.add_argument("--only", nargs="+", metavar="ROW", help="run these rows alone")
    print_table(["Dictionary", *COLUMNS, "Paper: DSTC2 / tourist"], table(parser.parse_args()))
