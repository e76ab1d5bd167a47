"""Default builds in the six languages: what they accept, and how much of a real bot's lists.

python eval/language_builds.py [--sample FILE] [--intents FOLDER]

FILE gets a seeded sample of accepted entries, to be labelled blind. FOLDER is a checkout of
github.com/OHF-Voice/intents, which holds Home Assistant's lists.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from common import ROOT, print_table
from gold import GoldSlot, comparable, measures

import dstdict

LANGUAGES = ("de", "es", "fr", "it", "nl", "pt")
SAMPLE = 100
_FORMS = {"inflection", "written", "spelling"}


def is_rephrasing(entry: dstdict.Entry) -> bool:
    """An inflection or another spelling does not count, even if the phrasebook has it too."""
    return entry.status == "accepted" and _FORMS.isdisjoint(entry.sources)


def coverage(dictionary: dstdict.Dictionary) -> list[object]:
    values = [entries for slot in dictionary.slots.values() for entries in slot.values()]
    covered = sum(any(map(is_rephrasing, entries)) for entries in values)
    accepted = sum(entry.status == "accepted" for entries in values for entry in entries)
    return [len(values), accepted, f"{covered / len(values):.2f}"]


def sample(dictionary: dstdict.Dictionary) -> Iterator[list[str]]:
    language = dictionary.language
    accepted = [one for one in dictionary.entries() if one[2].status == "accepted"]
    for number, (slot, value, entry) in enumerate(random.Random(0).sample(accepted, SAMPLE), 1):
        siblings = ", ".join(other for other in dictionary.slots[slot] if other != value)
        yield [f"{language}-{number}", language, slot, siblings, value, entry.phrase]


def precision(dictionary: dstdict.Dictionary) -> str:
    lines = (ROOT / "eval/ontologies/languages/labels.tsv").read_text("utf-8").splitlines()
    labels = {(*claim,): label for *claim, label in (line.split("\t") for line in lines)}
    found = [labels.get((row[1], row[2], *row[4:])) for row in sample(dictionary)]
    return f"{found.count('right')} of {len(found) - found.count(None)} labelled"


def listed_slots(folder: Path, language: str) -> Iterator[GoldSlot]:
    """A value is its list's first phrase, in its plainest form, and the others are its synonyms."""
    ontology = dstdict.import_lists(folder / "lists" / language, format="hassil").ontology
    for name, slot in ontology.slots.items():
        said = {given.say or value: given.synonyms for value, given in slot.values.items()}
        values = {comparable(value) for value in said}
        synonyms = {value: {*map(comparable, said[value])} - values - {""} for value in said}
        if any(synonyms.values()):
            yield GoldSlot(name, language, synonyms, {})


def recall(folder: Path, language: str) -> list[object]:
    slots = list(listed_slots(folder, language))
    values = {slot.name: list(slot.synonyms) for slot in slots}
    built = dstdict.build(dstdict.Ontology.model_validate({"language": language, "slots": values}))
    offered = [
        {value: [e.phrase for e in found if e.status != "rejected"] for value, found in own.items()}
        for own in built.slots.values()
    ]
    return [len(slots), *(f"{figure:.2f}" for figure in measures(slots, offered))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=Path)
    parser.add_argument("--intents", type=Path)
    arguments = parser.parse_args()
    if arguments.intents:
        rows = ([code, *recall(arguments.intents, code)] for code in LANGUAGES)
        print_table(["Language", "Lists", "Recall@10", "Wrong sibling"], rows)
        return
    built = [dstdict.build(ROOT / f"eval/ontologies/languages/{code}.yaml") for code in LANGUAGES]
    rows = ([one.language, *coverage(one), precision(one)] for one in built)
    print_table(["Language", "Values", "Accepted", "With a rephrasing", "Right"], rows)
    if arguments.sample:
        lines = [["id", "language", "slot", "siblings", "value", "phrase"]]
        lines += [line for dictionary in built for line in sample(dictionary)]
        arguments.sample.write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")


if __name__ == "__main__":
    main()
