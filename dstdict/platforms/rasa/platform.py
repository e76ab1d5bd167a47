"""Rasa as a `Platform`: its limits, and the files of a new project."""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

from dstdict.errors import InputError
from dstdict.model.ontology import base_language
from dstdict.platforms.base import Limits, Output, Platform
from dstdict.platforms.findings import Finding, finding
from dstdict.platforms.lists import Entity, Held, Phrase
from dstdict.platforms.projects.project import Project
from dstdict.platforms.projects.splicing import to_yaml
from dstdict.platforms.rasa import pruning
from dstdict.platforms.rasa.adding import add_to_bot
from dstdict.platforms.rasa.bot import Bot
from dstdict.platforms.rasa.layout import layout_of
from dstdict.platforms.rasa.lint import dead_synonyms, shadowed_entries
from dstdict.platforms.rasa.writing import (
    INTENT,
    OUR_FILE,
    VERSION,
    annotated_examples,
    block,
    lookup_entries,
    new_synonyms,
)

log = logging.getLogger(__name__)

_NEEDS = "RegexEntityExtractor before EntitySynonymMapper in the pipeline"
# These languages put no spaces between words, and Rasa's WhitespaceTokenizer refuses them.
_TOKENIZERS = {
    "zh": [{"name": "JiebaTokenizer"}],
    "ja": [{"name": "SpacyNLP", "model": "ja_core_news_sm"}, {"name": "SpacyTokenizer"}],
    "th": [{"name": "rasa_nlu_examples.tokenizers.ThaiTokenizer"}],
}
_MARKDOWN_NAME = re.compile(r"(^|/)nlu(/.*)?\.md$", re.I)
_MARKDOWN_SECTION = re.compile(r"^## *(intent|synonym|lookup|regex):", re.M)


class Rasa(Platform):
    title = "Rasa"
    matches_anywhere = True
    suffix = ".yml"
    shares_synonyms = True
    # Which values are annotated depends on their order, and the tokenizer on the release.
    derived_lines = r' +- (\[[^\[\]]+\]\(.+\)|name: "[\w.]+Tokenizer")'
    limits = Limits(
        name=lambda name: re.sub(r"[:()\[\]{}$]", "_", name),
        forbidden=r"\$\{|\\[uU]",  # Its YAML reader expands both.
        matchable=r"\w(.*\w)?",  # A lookup table wants a word boundary at both ends.
        global_clash="error",
    )
    after_merging = f"Run `rasa train`, with {_NEEDS}."

    def read(self, project: Project) -> Iterator[Entity]:
        return project.once(Bot).entities()

    def recognises(self, project: Project) -> bool:
        layout = project.once(layout_of)
        return bool(layout.domains or layout.training_data)

    def refuse_outdated(self, project: Project) -> None:
        """Rasa 1 kept its training data in Markdown. Only a lone Markdown file has been opened."""
        texts = (file.text for file in project.files if file.name.suffix.lower() == ".md")
        is_named = any(map(_MARKDOWN_NAME.search, project.names))
        if is_named or any(map(_MARKDOWN_SECTION.search, texts)):
            problem = "holds Rasa's old Markdown data, which is not read"
            remedy = "Turn it into YAML with Rasa 2's `rasa data convert nlu`."
            raise InputError(problem, remedy, project.path)

    def default_language(self, project: Project) -> str | None:
        config = project.once(layout_of).config
        code = config["language"].text if config else ""
        return code if re.fullmatch(r"[a-z]{2,3}([-_][a-zA-Z]{2,4})?", code) else None

    def skipped(self, project: Project) -> Iterator[str]:
        bot = project.once(Bot)
        yield from (
            f"{name} ({what}, with no fixed set of values)"
            for name, what in bot.open.items()
            if name not in bot.rows and name not in bot.patterned
        )
        yield from (f"{file.name} (`rasa train` does not read it)" for file in bot.layout.unread)
        for file in project.mentioning(('"rasa_nlu_data"',), "json"):
            yield f"{file.name} (JSON training data: convert it to YAML)"
        for name in map(PurePosixPath, project.names):
            is_markdown = name.suffix.lower() == ".md" and name.stem.lower() != "readme"
            if is_markdown and name.is_relative_to(bot.layout.root / "data"):
                yield f"{name} (Markdown training data: convert it to YAML)"

    def lint(self, project: Project) -> Iterable[Finding]:
        bot = project.once(Bot)
        return [*dead_synonyms(bot), *shadowed_entries(bot)]

    def caveats(self, entities: list[Entity]) -> Iterator[Finding]:
        for entity in entities:
            for row in entity.rows:
                itself = [] if row.is_id else [Phrase(row.value, row.place)]
                for phrase in (*itself, *row.phrases):
                    if not re.fullmatch(self.limits.matchable, phrase.text):
                        problem = f"a lookup table cannot match '{phrase.text}' standing alone"
                        remedy = "Set use_word_boundaries: false, or add a regex for it."
                        yield finding(
                            "never-fires", "warning", problem, remedy, entity, row, phrase
                        )

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        examples = [example for entity in entities for example in annotated_examples(entity)]
        values = {row.value for entity in entities for row in entity.rows}
        blocks = [block("synonym", *listed) for listed in new_synonyms(entities, values).items()]
        tables = [block("lookup", entity.name, lookup_entries(entity)) for entity in entities]
        data = to_yaml(VERSION | {"nlu": [block("intent", INTENT, examples), *blocks, *tables]})
        if suffix in (".yml", ".yaml"):
            advice = f"Put it in your bot's data folder, and train with {_NEEDS}."
            return Output(data, f"{advice} {_without_spaces(language)}".strip())
        slots = {slot: _slot_data(entity) for entity in entities for slot in entity.slots}
        domain = {"intents": [INTENT], "entities": [e.name for e in entities], "slots": slots}
        files = {
            OUR_FILE: data,
            "domain.yml": to_yaml(VERSION | domain),
            "config.yml": to_yaml(_config(base_language(language))),
        }
        advice = "Run `rasa train nlu` in it, or merge into your bot with --into."
        return Output(files, f"{advice} {_without_spaces(language)}".strip())

    def merge(self, project: Project, entities: list[Entity], language: str) -> list[str]:
        notes = add_to_bot(project, entities)
        if notes and (advice := _without_spaces(self.default_language(project) or language)):
            log.warning("%s", advice)
        if project.container != "file" and project.once(layout_of).is_data_elsewhere:
            log.warning("The bot has no data/ folder, so give `rasa train` its files with --data.")
        return notes

    def refused_in(self, project: Project, entities: list[Entity]) -> Iterator[Held]:
        return pruning.refused_in(project.once(Bot), entities)

    def remove(self, refused: list[Held]) -> None:
        pruning.remove(refused)


def _without_spaces(language: str) -> str:
    if not (components := _TOKENIZERS.get(base_language(language))):
        return ""
    return (
        f"This language has no spaces, so the pipeline needs {components[-1]['name']},"
        " and `use_word_boundaries: false` on RegexEntityExtractor."
    )


def _config(language: str) -> dict[str, Any]:
    boundaries = {"use_word_boundaries": False} if language in _TOKENIZERS else {}
    pipeline = [
        *_TOKENIZERS.get(language, [{"name": "WhitespaceTokenizer"}]),
        {"name": "RegexEntityExtractor", **boundaries},
        {"name": "EntitySynonymMapper"},
    ]
    about = {"recipe": "default.v1", "assistant_id": "dstdict", "language": language}
    return {**about, "pipeline": pipeline}


def _slot_data(entity: Entity) -> dict[str, Any]:
    return {
        "type": "categorical",
        "values": [row.value for row in entity.rows],
        "mappings": [{"type": "from_entity", "entity": entity.name}],
    }
