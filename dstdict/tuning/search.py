"""The search of section 4.3: a dictionary and a tracker for each cut-off, scored on dev."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dstdict.building.proposals import propose
from dstdict.building.selection.carrying import Claim, without_sources
from dstdict.building.selection.cut_off import select
from dstdict.building.settings import BuildSettings
from dstdict.model.dictionary import LEARNED_SOURCES, Dictionary
from dstdict.model.ontology import Ontology
from dstdict.progress import track
from dstdict.tracking.evaluation import Trainer
from dstdict.tracking.metrics import joint_hits
from dstdict.tracking.model import Model
from dstdict.tracking.tracker import predict
from dstdict.tuning.learning.learner import Learner, accepted_learned, with_learned


@dataclass(frozen=True)
class Point:
    """`dev` is joint goal accuracy; `entries` counts the accepted ones."""

    value: float
    dev: float
    entries: int


@dataclass(frozen=True)
class Learning:
    """How much to accept of what was learned. A cut-off of infinity accepts nothing."""

    at: float  # the build's cut-off, at which these were tried
    grid: list[Point]  # Its `entries` are the learned ones alone.
    best: float


@dataclass(frozen=True)
class Search:
    parameter: str
    grid: list[Point]
    best: float
    baseline: float  # dev accuracy with no dictionary
    learning: Learning | None
    select: Callable[[Sequence[Dictionary]], Dictionary]  # at the best cut-off, given earlier ones
    model: Model


def search(
    ontology: Ontology,
    settings: BuildSettings,
    grid: Sequence[float],
    learned_grid: Sequence[float],
    earlier: Sequence[Dictionary],
    trainer: Trainer,
) -> Search:
    """With a `learned_grid`, first choose from it at the usual cut-off, and then search `grid`."""
    parameter, workers = settings.cut_off, trainer.workers
    values = sorted(set(grid), reverse=parameter == "threshold")  # the strictest first
    variants = {value: settings.model_copy(update={parameter: value}) for value in values}
    device = "cpu" if workers.scheduler else workers.device  # a cluster's GPU is not this machine's
    proposals = propose(ontology, variants[values[-1]], earlier, device)
    learner = Learner(trainer.corpus["train"])

    def built(value: float, earlier: Sequence[Dictionary]) -> Dictionary:
        if learned_grid:  # What an earlier search learned is learned anew.
            earlier = [without_sources(dictionary, LEARNED_SOURCES) for dictionary in earlier]
        return select(proposals, variants[value], earlier)

    bases, learning = {value: built(value, earlier) for value in values}, None
    if learned_grid:
        steps = track(values, "Learning phrases", len(values))
        learned = {value: learner.learn(bases[value]) for value in steps}
        at = min(values, key=lambda value: abs(value - getattr(settings, parameter)))
        learning = _choose_learned(at, bases[at], learned[at], learned_grid, trainer)

    def finished(value: float, base: Dictionary) -> Dictionary:
        return with_learned(base, learned[value], learning.best) if learning else base

    dictionaries = [finished(value, bases[value]) for value in values]
    *models, exact = trainer.models([*dictionaries, None])
    points = [
        Point(value, _dev_accuracy(model, trainer), _accepted_entries(dictionary))
        for value, dictionary, model in zip(values, dictionaries, models, strict=True)
    ]
    best = best_point(points)
    return Search(
        parameter=parameter,
        grid=sorted(points, key=lambda point: point.value),
        best=values[best],
        baseline=_dev_accuracy(exact, trainer),
        learning=learning,
        select=lambda earlier: finished(values[best], built(values[best], earlier)),
        model=models[best],
    )


def _choose_learned(
    at: float, base: Dictionary, learned: Sequence[Claim], grid: Sequence[float], trainer: Trainer
) -> Learning:
    cut_offs = sorted({math.inf, *grid}, reverse=True)  # the strictest first
    tried = [with_learned(base, learned, cut_off) for cut_off in cut_offs]
    points = [
        Point(cut_off, _dev_accuracy(model, trainer), len(accepted_learned(dictionary)))
        for cut_off, dictionary, model in zip(cut_offs, tried, trainer.models(tried), strict=True)
    ]
    return Learning(at, points[::-1], cut_offs[best_point(points)])


def _dev_accuracy(model: Model, trainer: Trainer) -> float:
    dialogues = trainer.corpus["dev"]
    hits = joint_hits(dialogues, predict(model, [dialogue.turns for dialogue in dialogues]))
    return sum(map(sum, hits)) / sum(map(len, hits))


def _accepted_entries(dictionary: Dictionary) -> int:
    return sum(entry.status == "accepted" for _, _, entry in dictionary.entries())


def best_point(points: Sequence[Point]) -> int:
    """A tie goes to the smaller dictionary, and then to the stricter cut-off."""
    return max(range(len(points)), key=lambda i: (points[i].dev, -points[i].entries))
