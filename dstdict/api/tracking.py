"""Measuring a dictionary with the belief tracker, and searching for its cut-off."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dstdict.api.outputs import Destination
from dstdict.api.source import Source, read_source
from dstdict.building.settings import with_defaults
from dstdict.errors import InputError
from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import Ontology
from dstdict.storage.files import StrPath, check_folder, content_suffix
from dstdict.storage.overwriting import guard_output
from dstdict.tracking import evaluation, metrics
from dstdict.tracking.corpus import Corpus, open_corpus
from dstdict.tracking.dialogues import Split, split_named
from dstdict.tracking.ensembles import Workers
from dstdict.tracking.predictions import PREDICTIONS, read_predictions, write_predictions
from dstdict.tuning.learning.learner import Learner
from dstdict.tuning.report import DICTIONARY, guard_results, write_results
from dstdict.tuning.search import search

_NAME_A_RECIPE = "Name a YAML file with two lines: `ontology: FILE` and `corpus: FILE`."


def tune(
    recipe: StrPath,
    output: StrPath,
    *,
    fresh: bool = False,
    data: StrPath | None = None,
    device: str = "cpu",
    jobs: int | None = None,
    scheduler: str | None = None,
    force: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """Search the recipe's grid on dev, fill the folder `output`, and return its report.

    `settings` are a recipe's keys: `learn=True` adds phrases learned from the train split.
    Reviewed entries of a dictionary already there are kept.
    """
    found = _read_recipe(recipe, data, settings)
    check_folder(Path(output))
    guard_results(Path(output), force)
    destination = Destination(found, Path(output, DICTIONARY), fresh, force)
    ontology, _ = destination.ontology()  # `tune` chooses afresh what to accept.
    result = search(
        ontology,
        with_defaults(found.recipe, found.language),
        found.recipe.cut_offs(),
        found.recipe.grid.learned if found.recipe.learn else (),
        destination.earlier(),
        _trainer(found, ontology, ["train", "dev"], Workers(device, jobs, scheduler)),
    )
    return write_results(result, destination.finish(result.select).built_with, Path(output))


def evaluate(
    recipe: StrPath,
    dictionary: Dictionary | StrPath | None = None,
    *,
    split: str = "test",
    predictions: StrPath | None = None,
    data: StrPath | None = None,
    device: str = "cpu",
    jobs: int | None = None,
    force: bool = False,
    **settings: Any,
) -> evaluation.Evaluation:
    """Train and score the recipe's tracker with `dictionary`, and with exact matching alone.

    `predictions` names a file to write the beliefs to. `settings` are a recipe's keys.
    """
    found = _read_recipe(recipe, data, settings)
    guard_output(predictions, PREDICTIONS, force)
    if dictionary is not None and not isinstance(dictionary, Dictionary):
        dictionary = Dictionary.load(dictionary)
    scored = _split(split)
    splits: list[Split] = ["train", "dev", scored]
    trainer = _trainer(found, found.require_ontology(), splits, Workers(device, jobs))
    result, beliefs = evaluation.evaluate(trainer, dictionary, scored)
    if predictions is not None:
        write_predictions(Path(predictions), trainer.corpus[scored], beliefs)
    return result


def score_predictions(
    recipe: StrPath, predictions: StrPath, *, split: str = "test", data: StrPath | None = None
) -> metrics.Scores:
    """Score any tracker's output, in the challenge's format, on a split of the recipe's corpus."""
    found = _read_recipe(recipe, data, {})
    corpus = _corpus(found, found.require_ontology(), [_split(split)])
    (dialogues,) = corpus.splits.values()
    beliefs = read_predictions(Path(predictions), dialogues)
    return metrics.score(dialogues, beliefs, list(corpus.ontology.filled_slots))


def _read_recipe(recipe: StrPath, data: StrPath | None, settings: dict[str, Any]) -> Source:
    if content_suffix(Path(recipe)) == ".jsonl":
        raise InputError("is no recipe", _NAME_A_RECIPE, recipe)
    return read_source(recipe, data, settings)


def _split(name: str) -> Split:
    if split := split_named(name):
        return split
    raise InputError(f"'{name}' is not a split", "Choose train, dev or test.")


def _trainer(
    found: Source, ontology: Ontology, splits: Sequence[Split], workers: Workers
) -> evaluation.Trainer:
    corpus, settings = _corpus(found, ontology, splits), found.recipe.tracker
    stand_ins = Learner(corpus.splits["train"]).stand_ins
    return evaluation.Trainer(corpus.ontology, corpus.splits, settings, workers, stand_ins)


def _corpus(found: Source, ontology: Ontology, splits: Sequence[Split]) -> Corpus:
    if found.recipe.corpus is None:
        raise InputError("names no corpus", _NAME_A_RECIPE, found.path)
    return open_corpus(found.recipe.corpus, ontology, [*dict.fromkeys(splits)])
