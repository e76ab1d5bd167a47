"""The search of section 4.3: a dictionary and a tracker for each cut-off, scored on dev."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from dstdict.building.proposals import propose
from dstdict.building.selection.cut_off import select
from dstdict.building.settings import BuildSettings
from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import Ontology
from dstdict.tracking.corpus import Splits
from dstdict.tracking.ensembles import Workers, train_each
from dstdict.tracking.evaluation import tracking_dictionary
from dstdict.tracking.metrics import joint_hits
from dstdict.tracking.model import Model
from dstdict.tracking.settings import TrackerSettings
from dstdict.tracking.tracker import predict


@dataclass(frozen=True)
class Point:
    """`dev` is joint goal accuracy; `entries` counts the accepted ones."""

    value: float
    dev: float
    entries: int


@dataclass(frozen=True)
class Search:
    parameter: str
    grid: list[Point]
    best: float
    select: Callable[[Sequence[Dictionary]], Dictionary]  # at the best cut-off, given earlier ones
    model: Model


def search(
    ontology: Ontology,
    settings: BuildSettings,
    grid: Sequence[float],
    earlier: Sequence[Dictionary],
    corpus: Splits,
    tracker: TrackerSettings,
    workers: Workers,
) -> Search:
    parameter = settings.cut_off
    values = sorted(set(grid), reverse=parameter == "threshold")  # the strictest first
    variants = [settings.model_copy(update={parameter: value}) for value in values]
    device = "cpu" if workers.scheduler else workers.device  # a cluster's GPU is not this machine's
    proposals = propose(ontology, variants[-1], earlier, device)
    dictionaries = [select(proposals, variant, earlier) for variant in variants]
    tracked = [tracking_dictionary(ontology, dictionary) for dictionary in dictionaries]
    models = train_each(tracked, corpus["train"], corpus["dev"], tracker, workers)
    points = []
    for value, dictionary, model in zip(values, dictionaries, models, strict=True):
        hits = joint_hits(corpus["dev"], predict(model, [d.turns for d in corpus["dev"]]))
        entries = sum(entry.status == "accepted" for _, _, entry in dictionary.entries())
        points.append(Point(value, sum(map(sum, hits)) / sum(map(len, hits)), entries))
    best = best_point(points)
    in_order = sorted(points, key=lambda point: point.value)
    at_best = partial(select, proposals, variants[best])
    return Search(parameter, in_order, values[best], at_best, models[best])


def best_point(points: Sequence[Point]) -> int:
    """A tie goes to the smaller dictionary, and then to the stricter cut-off."""
    return max(range(len(points)), key=lambda i: (points[i].dev, -points[i].entries))
