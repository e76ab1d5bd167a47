"""Faults that only Rasa's way of matching has."""

import re
from collections import defaultdict
from collections.abc import Iterator

from dstdict.model.phrases import spelling_key
from dstdict.platforms.findings import Finding, finding
from dstdict.platforms.lists import Row, joined
from dstdict.platforms.rasa.bot import Bot


def word_prefixes(text: str) -> Iterator[str]:
    """The keys that would match at the start of `text`: `north` for "North East"."""
    key = spelling_key(text)
    return (key[: found.end()] for found in re.finditer(r"\w(?=\W)", key))


def dead_synonyms(bot: Bot) -> Iterator[Finding]:
    extractable = defaultdict(set)
    for name, text in bot.extractable():
        extractable[name].add(spelling_key(text))
    for entity in joined(bot.entities()):
        is_used = entity.name in bot.annotated and entity.name not in bot.orphans
        for row in entity.rows:
            synonyms = [p for p in row.phrases if spelling_key(p.text) != spelling_key(row.value)]
            unseen = [p for p in synonyms if spelling_key(p.text) not in extractable[entity.name]]
            if synonyms and not is_used:
                why = f"no example is annotated with '{entity.name}'"
                remedy = "Annotate two, and list the phrases in its lookup table."
                if entity.name in bot.orphans:
                    why = "no lookup table or annotation has them"
                    remedy = (
                        "Check their spelling, and add them to the lookup table of their entity."
                        " If you checked only one file, check the whole bot."
                    )
                problem = f"its synonyms can never fire: {why}"
                block = Row(row.value, [], bot.synonyms[row.value][0].name)
                yield finding("never-fires", "error", problem, remedy, entity, block)
            elif unseen and entity.name not in bot.patterned:
                names = ", ".join(f"'{phrase.text}'" for phrase in unseen)
                problem = f"Rasa finds {names} only if a trained extractor guesses right"
                remedy = f"Add each to the lookup table of '{entity.name}'."
                yield finding("never-fires", "warning", problem, remedy, entity, row, unseen[0])


def shadowed_entries(bot: Bot) -> Iterator[Finding]:
    for entity in joined(bot.entities()):
        rows = {spelling_key(t): row for row in entity.rows for t in (*row.texts, row.value)}
        for table in bot.lookups.get(entity.name, ()):
            earlier: dict[str, str] = {}
            for phrase in table.phrases:
                row = rows.get(key := spelling_key(phrase.text))
                for prefix in word_prefixes(phrase.text):
                    if prefix in earlier and rows.get(prefix) is not row:
                        problem = f"'{earlier[prefix]}' comes first, and shadows '{phrase.text}'"
                        remedy = "Put the longer one first in the lookup table."
                        yield finding("shadowed", "error", problem, remedy, entity, row, phrase)
                        break
                earlier.setdefault(key, phrase.text)
