"""Laying a dictionary's lists over a bot's: which entity and which value is which."""

import logging
from collections.abc import Callable, Iterator

from dstdict.model.phrases import as_words, own_keys, phrase_key, spelling_key
from dstdict.platforms.base import Platform
from dstdict.platforms.lists import Entity, Phrase, Row, joined

log = logging.getLogger(__name__)


def overlaid(present: list[Entity], wanted: list[Entity], platform: Platform) -> list[Entity]:
    """Return the bot's entities with what they lack of `wanted`, and then the new entities."""
    entities = joined(entity for entity in present if not entity.left_alone)
    find = _finder([*(entity for entity in present if entity.left_alone), *entities], platform)
    for new in wanted:
        entity = find(new.name)
        if entity is None:
            entities.append(new)
        elif entity.left_alone:
            log.warning(
                "%s: not merged, as it is not a list in the bot (%s).", new.name, entity.left_alone
            )
        else:
            _add_rows(entity, new, platform)
    return entities


def unknown_to(
    wanted: list[Entity], present: list[Entity], platform: Platform
) -> Iterator[tuple[Entity, Row, Phrase | None]]:
    """Yield the values and phrases of the bot that `wanted` lacks, in the entities that it has.

    Both lists must be `joined` already.
    """
    find = _finder([entity for entity in present if not entity.left_alone], platform)
    for new in wanted:
        if entity := find(new.name):
            paired = {id(row): its for its, row in _paired_rows(entity, new) if row}
            for row in entity.rows:
                if (its := paired.get(id(row))) is None:
                    yield entity, row, None
                    continue
                known = own_keys(row.value) | {*map(phrase_key, (*its.texts, *its.refused))}
                yield from (
                    (entity, row, p) for p in row.phrases if phrase_key(p.text) not in known
                )


def _finder(known: list[Entity], platform: Platform) -> Callable[[str], Entity | None]:
    """Make a function that tells which of the bot's entities a dictionary's name stands for."""
    exactly = {name: entity for entity in known for name in (*entity.slots, entity.name)}
    loosely = {as_words(name): entity for name, entity in exactly.items()}

    def find(name: str) -> Entity | None:
        exported = platform.limits.name(name)
        return exactly.get(name) or exactly.get(exported) or loosely.get(as_words(name))

    return find


def _paired_rows(entity: Entity, new: Entity) -> list[tuple[Row, Row | None]]:
    """Pair each of the dictionary's rows with the bot's row for that value, if it has one."""
    exactly, named = {row.value: row for row in entity.rows}, {row.value for row in new.rows}
    loosely = {as_words(row.value): row for row in entity.rows[::-1] if row.value not in named}
    return [
        (row, exactly.get(row.value) or (loosely.get(as_words(row.value)) if loosely else None))
        for row in new.rows
    ]


def _add_rows(entity: Entity, new: Entity, platform: Platform) -> None:
    def key_of(text: str) -> str:
        return spelling_key(platform.limits.rewrite(text))

    paired = _paired_rows(entity, new)
    # A phrase that a person accepted for one value has been moved away from any other.
    homes = {key_of(t): (row or its).value for its, row in paired for t in its.confirmed}
    for its, row in paired:
        if row is None:
            if its.is_emptied and homes.keys() >= {*map(key_of, its.refused)}:
                log.warning(
                    "%s > %s: not added, as a review moved all of its phrases to other values.",
                    *(new.name, its.value),
                )
            else:
                entity.rows.append(its)
            continue
        is_name_rejected = its.is_id and spelling_key(its.value) in its.refused
        row.is_id |= is_name_rejected
        kept = {*map(key_of, its.texts if is_name_rejected else (row.value, *its.texts))}
        moved = (key for key in map(key_of, row.texts) if key in homes)
        refused = {*its.refused, *map(key_of, its.refused), *moved} - kept
        row.refused, row.is_wanted = {key: homes.get(key) for key in refused}, True
        listed = {*map(spelling_key, (row.value, *row.texts))}
        row.phrases += [p for p in its.phrases if spelling_key(p.text) not in listed]
