"""A corpus, whatever its format: read, split, and its labels spelt as the ontology spells them."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

from dstdict.errors import InputError
from dstdict.model.ontology import Ontology
from dstdict.storage.archives import is_tree, members
from dstdict.storage.downloads import how_to_supply
from dstdict.storage.files import read_text
from dstdict.storage.parsing import parse_json
from dstdict.tracking.dialogues import SPLITS, Dialogue, Split, split_named
from dstdict.tracking.formats import challenge, json_lines, schema_guided, woz
from dstdict.tracking.labels import Speller
from dstdict.tracking.open_slots import open_slots, with_values_from
from dstdict.tracking.settings import CorpusFormat, CorpusSettings
from dstdict.tracking.unscored import warn_of_out_of_play, warn_of_outside, warn_of_skipped

MAX_CORPUS_BYTES = 4 * 2**30
Splits = dict[Split, list[Dialogue]]


@dataclass(frozen=True)
class Corpus:
    """The `ontology` is the one to track, in which open slots have their training values."""

    ontology: Ontology
    splits: Splits


def read_corpus(settings: CorpusSettings, ontology: Ontology, wanted: Sequence[Split]) -> Splits:
    return open_corpus(settings, ontology, wanted).splits


def open_corpus(settings: CorpusSettings, ontology: Ontology, wanted: Sequence[Split]) -> Corpus:
    """Read the `wanted` splits, each in corpus order. None of them is empty."""
    language = ontology.base_language
    splits = _read_splits(settings, language, wanted)
    for split in (split for split in wanted if not splits[split]):
        where = " and ".join(map(str, getattr(settings, split) or settings.path))
        remedy = f"Add dialogues to it, or name its file as `{split}` under `corpus`."
        raise InputError(f"the {split} split is empty", remedy, where)
    if opened := open_slots(ontology, chain(*splits.values())):
        training = []
        if settings.open_slots == "track":
            training = splits.get("train") or _read_splits(settings, language, ["train"])["train"]
        ontology = with_values_from(training, ontology, opened)
    warn_of_skipped(splits, ontology, opened if settings.open_slots == "skip" else ())
    speller = Speller(ontology)
    for split in wanted:
        splits[split] = [speller.dialogue(dialogue) for dialogue in splits[split]]
        warn_of_outside(split, splits[split], ontology, opened)
        warn_of_out_of_play(split, splits[split])
    return Corpus(ontology, splits)


def _read_splits(settings: CorpusSettings, language: str, wanted: Sequence[Split]) -> Splits:
    def read(paths: Sequence[Path], splits: Sequence[Split]) -> list[Dialogue]:
        return [d for d in _read(paths, settings.format, language, splits) if d.turns]

    pooled = _divided(read(settings.path, wanted), settings)
    return {
        split: read(paths, SPLITS)
        if (paths := getattr(settings, split))
        else [dialogue for dialogue in pooled if dialogue.split == split]
        for split in wanted
    }


def _read(
    paths: Sequence[Path], format: CorpusFormat | None, language: str, wanted: Sequence[Split]
) -> list[Dialogue]:
    for path in paths:
        if not path.exists():
            raise InputError("was not found", how_to_supply(path), path)
    found = [d for path in paths if not is_tree(path) for d in _read_file(path, format)]
    if trees := [path for path in paths if is_tree(path)]:
        found += _read_trees(trees, format, wanted) or _read_woz_folders(trees, language)
        if not found:
            remedy = "A folder or archive has the layout of DSTC2, DSTC3, WOZ or Schema-Guided."
            raise InputError("holds no dialogues", remedy, trees[0])
    return found


def _read_file(path: Path, format: CorpusFormat | None) -> Iterable[Dialogue]:
    text = read_text(path)
    if text.lstrip()[:1] not in "[{":
        remedy = f"Save it as JSON, one dialogue a line. {json_lines.LAYOUT}"
        raise InputError("is not JSON", remedy, path)
    if not text.lstrip().startswith("["):
        return json_lines.read(text, path)
    data = parse_json(text, path)
    format = format or _format_of(data)
    if format == "jsonl":
        return json_lines.read_list(data, path)
    return _in_split_of(path, (woz if format == "woz" else schema_guided).read(data, path))


def _format_of(dialogues: list[Any]) -> CorpusFormat:
    match dialogues:
        case [{"dialogue": _}, *_]:
            return "woz"
        case [{"turns": [{"frames": _}, *_]}, *_]:
            return "schema-guided"
    return "jsonl"


def _read_trees(
    paths: list[Path], format: CorpusFormat | None, wanted: Sequence[Split]
) -> list[Dialogue]:
    """The challenge's calls need their lists, so they are read together, in one pass."""
    found: list[Dialogue] = []

    def challenge_files() -> Iterator[tuple[Path, bytes]]:
        for path in paths:
            for name, content in members(path, _is_part, MAX_CORPUS_BYTES):
                if challenge.is_part(name):
                    yield path / name, content
                elif (split := _split_of(path / name)) in (*wanted, None):
                    dialogues = schema_guided.read_file(content, path / name)
                    found.extend(_in_split_of(path / name, dialogues))
                else:  # An unwanted file is not parsed. An empty dialogue shows that it was there.
                    found.append(Dialogue(name, (), (), split))

    calls = list(
        challenge.read(challenge_files(), format if format in ("dstc2", "dstc3") else None)
    )
    return calls + found


def _is_part(name: str) -> bool:
    return challenge.is_part(name) or schema_guided.is_part(name)


def _read_woz_folders(paths: list[Path], language: str) -> list[Dialogue]:
    names = [f"woz_{split}_{language}.json*" for split in ("train", "validate", "test")]
    files = [file for path in paths for name in names for file in sorted(path.glob(name))[:1]]
    return [dialogue for file in files for dialogue in _read_file(file, "woz")]


def _split_of(path: Path) -> Split | None:
    """These formats name the split in the file's name, or in its folder's."""
    names = [*re.split(r"[_.-]", path.name), path.parent.name]
    return next(filter(None, map(split_named, names)), None)


def _in_split_of(path: Path, dialogues: Iterable[Dialogue]) -> Iterator[Dialogue]:
    split = _split_of(path)
    return (replace(dialogue, split=split) for dialogue in dialogues)


def _divided(dialogues: list[Dialogue], settings: CorpusSettings) -> list[Dialogue]:
    """Deal the dialogues that name no split among the splits that have no file of their own."""
    undecided = [i for i, dialogue in enumerate(dialogues) if dialogue.split is None]
    random.Random(settings.seed).shuffle(undecided)
    shares = {
        s: n for s, n in zip(SPLITS, settings.shares, strict=True) if not getattr(settings, s)
    }
    dealt = list(dialogues)
    while shares:
        total = sum(shares.values())
        split, share = shares.popitem()
        count = round(len(undecided) * share / total)
        for i in undecided[:count]:
            dealt[i] = replace(dealt[i], split=split)
        undecided = undecided[count:]
    return dealt
