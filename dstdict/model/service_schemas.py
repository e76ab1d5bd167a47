"""The schemas of a Schema-Guided or MultiWOZ 2.2 folder, where each split may have its own."""

from pathlib import Path

from dstdict.model.ontology import Ontology
from dstdict.model.ontology_formats import schema_guided_ontology
from dstdict.storage.documents import read_document

_SPLITS = ("train", "dev", "test")


def corpus_ontology(folder: Path) -> Ontology | None:
    """Return the slots of every schema in a corpus's folder, or None if it is no such folder."""
    places = [folder, *(folder / split for split in _SPLITS)]
    if not any(next(place.glob("dialogues_*.json"), None) for place in places):
        return None
    schemas = [path for place in places if (path := place / "schema.json").is_file()]
    return schema_guided_ontology([*map(read_document, schemas)], folder) if schemas else None
