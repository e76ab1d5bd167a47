"""Making lists fit a platform's limits, in place.

A generated phrase that does not fit is left out, with a warning. One of the user's is an error.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from dstdict.model.phrases import as_words, spelling_key
from dstdict.platforms.base import Platform
from dstdict.platforms.findings import Finding, finding
from dstdict.platforms.ids import IDENTIFIER
from dstdict.platforms.lists import Entity, Phrase, Row

_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]"
_AS_WORDS_STRENGTH = 2.0  # above any score

Claim = tuple[Entity, Row, Phrase]


def hold_to_limits(entities: list[Entity], platform: Platform) -> list[Finding]:
    findings = [*_names(entities, platform), *_repeats(entities)]
    _drop_unmatchable(entities, platform)
    _add_own_forms(entities, platform)
    for step in (_texts, _claims, _counts):
        findings += step(entities, platform)
    for entity in entities if platform.limits.lists_value else ():
        # An id whose every phrase was rejected could never be matched.
        entity.rows = [row for row in entity.rows if row.phrases or row.place is not None]
    return [*findings, *platform.caveats(entities)]


def _rows(entities: list[Entity]) -> Iterator[tuple[Entity, Row]]:
    return ((entity, row) for entity in entities for row in entity.rows)


def _left_out(code: str, why: str, entity: Entity, row: Row, phrase: Phrase) -> Finding:
    row.phrases.remove(phrase)
    return finding(code, "warning", f"'{phrase.text}' is left out: {why}", "", entity, row, phrase)


def _names(entities: list[Entity], platform: Platform) -> Iterator[Finding]:
    limits, taken = platform.limits, dict[str, str]()
    remedy = "Rename the slot, or give it `entity: NAME` in the ontology."
    for entity in entities:
        name, problem = limits.name(entity.name), ""
        if not name:
            problem = f"{platform.title} allows no such name"
        elif len(name) > limits.name_length:
            problem = f"{platform.title} allows a name of {limits.name_length} characters"
        elif taken.setdefault(name, entity.name) != entity.name:
            problem = f"{platform.title} would give both this and '{taken[name]}' the name {name}"
        if problem:
            yield finding("limit-name", "error", problem, remedy, entity)
        elif name != entity.name:
            problem = f"is written as {name}, since {platform.title} does not allow the name"
            yield finding("limit-name", "warning", problem, "", entity)
            entity.name = name if entity.place is None else entity.name


def _repeats(entities: list[Entity]) -> Iterator[Finding]:
    for entity, row in _rows(entities):
        kept: dict[str, Phrase] = {}
        for phrase in row.phrases:
            first = kept.setdefault(spelling_key(phrase.text), phrase)
            if first.text != phrase.text and first.place is None and phrase.is_own:
                problem = f"'{first.text}' and '{phrase.text}' are written once"
                yield finding("duplicate", "warning", problem, "", entity, row, phrase)
        row.phrases = list(kept.values())


def _drop_unmatchable(entities: list[Entity], platform: Platform) -> None:
    """Nobody asked for a generated "n.y.", and it would never fire, so it needs no warning."""
    matchable = re.compile(platform.limits.matchable)
    for _, row in _rows(entities):
        row.phrases = [p for p in row.phrases if p.is_own or matchable.fullmatch(p.text)]


def _add_own_forms(entities: list[Entity], platform: Platform) -> None:
    """List the value where the platform needs that, and "sick leave" for `sick_leave`.

    An id gets neither. Nor does a row that the bot has: its author chose whether to list the value.
    """
    for _, row in _rows(entities):
        if row.is_id or row.place is not None:
            continue
        listed = {spelling_key(phrase.text): phrase for phrase in row.phrases}
        said = as_words(row.value) if IDENTIFIER.fullmatch(row.value) else None
        if said and said not in listed and said not in row.refused:
            row.phrases += [Phrase(said, None, _AS_WORDS_STRENGTH)] * (said != row.value.lower())
        if platform.limits.lists_value:
            same = listed.get(spelling_key(row.value))
            row.phrases = [Phrase(row.value), *(p for p in row.phrases if p is not same)]


def _texts(entities: list[Entity], platform: Platform) -> Iterator[Finding]:
    limits = platform.limits
    forbidden = re.compile("|".join(filter(None, [_UNPRINTABLE, limits.forbidden])))

    def fault(text: str, longest: int) -> tuple[str, str] | None:
        if len(text) > longest:
            return "limit-length", f"{platform.title} allows {longest} characters"
        if found := forbidden.search(text):
            return "limit-characters", f"{platform.title} cannot hold {found[0]!r}"
        if not text:
            return "limit-characters", f"{platform.title} allows none of its characters"
        return None

    for entity, row in _rows(entities):
        if found := fault(row.value, limits.value_length):
            yield finding(found[0], "error", found[1], "Rename the value.", entity, row)
            continue
        for phrase in list(row.phrases):
            text = limits.rewrite(phrase.text)
            if (found := fault(text, limits.phrase_length)) and phrase.is_own:
                problem, remedy = f"'{phrase.text}' does not fit: {found[1]}", "Reword or drop it."
                yield finding(found[0], "error", problem, remedy, entity, row, phrase)
            elif found:
                yield _left_out(*found, entity, row, phrase)
            elif text != phrase.text:
                problem = f"'{phrase.text}' is written as '{text}', which {platform.title} allows"
                yield finding("limit-characters", "warning", problem, "", entity, row, phrase)
                is_new = spelling_key(text) not in map(spelling_key, row.texts)
                at = row.phrases.index(phrase)
                row.phrases[at : at + 1] = [phrase._replace(text=text)] * is_new


def _claims(entities: list[Entity], platform: Platform) -> Iterator[Finding]:
    """Phrases that stand for two values."""
    scopes = [entities] if platform.limits.global_clash else [[entity] for entity in entities]
    for scope in scopes:
        claims: dict[str, list[Claim]] = defaultdict(list)
        for entity, row in _rows(scope):
            for phrase in (*[Phrase(row.value, row.place)] * (not row.is_id), *row.phrases):
                claims[spelling_key(phrase.text)].append((entity, row, phrase))
        for key, claimants in claims.items():
            if len(claimants) > 1 and len({row.value for _, row, _ in claimants}) > 1:
                yield from _settle(key, claimants, platform)


def _settle(key: str, claimants: list[Claim], platform: Platform) -> Iterator[Finding]:
    def is_value(claim: Claim) -> bool:
        return spelling_key(claim[1].value) == key

    ranked = sorted(claimants, key=lambda c: (not c[2].is_own, not is_value(c), c[2].place is None))
    for claim in ranked:
        entity, row, phrase = claim
        other, rival, _ = first = next(c for c in ranked if c[1].value != row.value)
        code = "synonym-is-value" if is_value(first) else "ambiguous-phrase"
        why = f"it also stands for '{rival.value}'"
        if other is not entity:
            code = "global-clash"
            why += f" in '{other.name}', and {platform.title} does not tell the two apart"
        if not phrase.is_own:
            yield _left_out(code, why, *claim)
        elif not is_value(claim) and row.value != ranked[0][1].value:
            severity = (other is not entity and platform.limits.global_clash) or "warning"
            problem = f"'{phrase.text}' is ambiguous: {why}"
            yield finding(code, severity, problem, "Keep it under one of them.", *claim)


def _counts(entities: list[Entity], platform: Platform) -> Iterator[Finding]:
    limits = platform.limits

    def allows(limit: int, what: str) -> str:
        return f"{platform.title} allows {limit:,} {what}"

    def values(scope: list[Entity], limit: int, what: str) -> Iterator[Finding]:
        if len(rows := sorted(_rows(scope), key=lambda pair: pair[1].place is None)) > limit:
            problem = f"{allows(limit, what)}, and there are {len(rows):,}"
            yield finding("limit-count", "error", problem, "Remove some.", *rows[-1])

    def phrases(
        rows: list[tuple[Entity, Row]], limit: int, what: str, with_values: bool = False
    ) -> Iterator[Finding]:
        if (excess := sum(len(row.phrases) + with_values for _, row in rows) - limit) <= 0:
            return
        claims = [(entity, row, phrase) for entity, row in rows for phrase in row.phrases]
        weakest = sorted((c for c in claims[::-1] if not c[2].is_own), key=lambda c: c[2].strength)
        for claim in weakest[:excess]:
            yield _left_out("limit-count", allows(limit, what), *claim)
        if (over := excess - len(weakest)) > 0:
            own = [(e, row, p) for e, row in rows for p in (None, *row.phrases)]
            last = max(own[::-1], key=lambda claim: (claim[2] or claim[1]).place is None)
            problem = f"{allows(limit, what)}, and your own come to {limit + over:,}"
            yield finding("limit-count", "error", problem, "Remove some.", *last)

    if len(entities) > limits.entities:
        problem = f"{allows(limits.entities, 'entities')}, and there are {len(entities):,}"
        yield finding("limit-count", "error", problem, "Remove some slots.", entities[-1])
    counted = "values and synonyms" if limits.counts_values else "synonyms"
    for entity in entities:
        yield from values([entity], limits.values_an_entity, "values per entity")
        for row in entity.rows:
            if len(row.phrases) > limits.phrases_a_value:
                yield from phrases([(entity, row)], limits.phrases_a_value, "synonyms per value")
        rows = [*_rows([entity])]
        yield from phrases(
            rows, limits.phrases_an_entity, f"{counted} per entity", limits.counts_values
        )
    yield from values(entities, limits.values, "values in all")
    yield from phrases(
        [*_rows(entities)], limits.phrases, f"{counted} in all", limits.counts_values
    )
