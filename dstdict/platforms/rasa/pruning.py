"""Taking a phrase out of a Rasa bot: its synonym block, lookup tables and annotations."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator

from dstdict.model.phrases import spelling_key
from dstdict.platforms.lists import Entity, Held, Phrase
from dstdict.platforms.projects.file import Node, Place
from dstdict.platforms.projects.splicing import Lines
from dstdict.platforms.rasa.bot import Bot
from dstdict.platforms.rasa.examples import ANNOTATION, ExampleLine, labels_of


def refused_in(bot: Bot, entities: list[Entity]) -> Iterator[Held]:
    # A synonym block serves every entity, so a phrase stays in it while any of them keeps it.
    kept = {(r.value, spelling_key(t)) for e in entities for r in e.rows for t in r.kept_texts}
    for entity in entities:
        if not (rows := [row for row in entity.rows if row.refused]):
            continue
        names = ((spelling_key(row.value), row) for row in entity.rows if row.is_wanted)
        still_said = {key for key, row in names if key not in row.refused} | {
            spelling_key(p.text)
            for row in entity.rows
            for p in row.phrases
            if p.place is not None and spelling_key(p.text) not in row.refused
        }
        anywhere = [p for table in bot.lookups.get(entity.name, ()) for p in table.phrases]
        annotations = [found for found in bot.annotations if found.entity == entity.name]
        anywhere += [found.phrase for found in annotations if not found.is_synonym]
        by_key: dict[str, list[Phrase]] = defaultdict(list)
        for phrase in anywhere:
            if spelling_key(phrase.text) not in still_said:
                by_key[spelling_key(phrase.text)].append(phrase)
        for row in rows:
            listed = [p for found in bot.synonyms.get(row.value, ()) for p in found.phrases]
            phrases = [p for p in listed if (row.value, spelling_key(p.text)) not in kept]
            phrases += [a.phrase for a in annotations if a.is_synonym and a.value == row.value]
            phrases += [phrase for key in sorted(row.refused) for phrase in by_key.pop(key, ())]
            yield from row.refused_among(phrases, entity.name)


def remove(refused: list[Held]) -> None:
    by_place: dict[Place, list[Held]] = defaultdict(list)
    for held in refused:
        by_place[held.place].append(held)
    edited: dict[Node, list[str | None]] = {}
    for place, there in by_place.items():
        if isinstance(place, ExampleLine):
            lines = edited.setdefault(place.examples, [*place.examples.data.rstrip().split("\n")])
            is_intent = "intent" in place.examples.parent
            lines[place.index] = (
                _unannotated(lines[place.index] or "", there) if is_intent else None
            )
        elif isinstance(place, Node):
            text = _unannotated(place.data, there) if ANNOTATION.search(place.data) else None
            if text is None:
                place.remove()
            else:
                place.set(text)
    for examples, lines in edited.items():
        if any(line and line.startswith("-") for line in lines):
            examples.set(Lines("\n".join(line for line in lines if line is not None)))
        else:
            examples.parent.remove(keep_empty_list=True)


def _unannotated(example: str, refused: list[Held]) -> str | None:
    """Return an example without its refused annotations, or None if it was nothing but one.

    The sentence stays, since it still trains its intent. A moved phrase gets its new value.
    """
    moves = {(held.entity, spelling_key(held.text)): held.moved_to for held in refused}

    def rewritten(found: re.Match[str]) -> str:
        before, after = labels_of(found), []
        for label in before:
            key = str(label.get("entity")), spelling_key(found[1])
            if key not in moves or moves[key]:
                after.append(label | {"value": moves[key]} if key in moves else label)
        if after == before:
            return found[0]
        labels = json.dumps(after if after[1:] else after[0], ensure_ascii=False) if after else ""
        return f"[{found[1]}]{labels}" if after else found[1]

    result = ANNOTATION.sub(rewritten, example)
    was_only_annotation = ANNOTATION.fullmatch(example.removeprefix("-").strip())
    return None if was_only_annotation and not ANNOTATION.search(result) else result
