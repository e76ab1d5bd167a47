"""Training one tracker for each of several dictionaries: in parallel, and never twice."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from joblib import Parallel, cpu_count, delayed

from dstdict import tracking
from dstdict.model.dictionary import Dictionary
from dstdict.progress import track
from dstdict.storage.cache import code_fingerprint, recall, store
from dstdict.tracking.cluster import on_cluster
from dstdict.tracking.dialogues import Dialogue
from dstdict.tracking.features import Featuriser
from dstdict.tracking.model import Model
from dstdict.tracking.settings import TrackerSettings
from dstdict.tracking.training import train
from dstdict.vectors.devices import device_named

_MOST_PROCESSES = 8  # each holds a copy of the corpus


@dataclass(frozen=True)
class Workers:
    """Where training runs. The result does not depend on `jobs` or `scheduler`."""

    device: str = "cpu"
    jobs: int | None = None
    scheduler: str | None = None


def train_each(
    dictionaries: Sequence[Dictionary],
    training: Sequence[Dialogue],
    development: Sequence[Dialogue],
    settings: TrackerSettings,
    workers: Workers,
    stand_ins: Sequence[Sequence[Dictionary]],
) -> list[Model]:
    """A finished tracker goes into the cache at once, so an interrupted run resumes.

    `stand_ins` has, for each dictionary, those that `train` takes with it.
    """
    device = workers.device
    if not workers.scheduler:
        # The recurrence is many small steps, which a GPU does not speed up.
        device = str(device_named(device, gpu_pays=False))
    data = [(d.turns, [label.goal for label in d.labels]) for d in (*training, *development)]
    made_by = code_fingerprint(tracking)
    common = _hash(len(training), data, settings, device, made_by)
    alike = defaultdict(list)
    for number, (dictionary, others) in enumerate(zip(dictionaries, stand_ins, strict=True)):
        slots = {n: (s.kind, s.say, [*s.values]) for n, s in dictionary.ontology.slots.items()}
        folds = [_matches(other, training[n :: len(others)]) for n, other in enumerate(others)]
        whole = _matches(dictionary, [*training, *development])
        alike[_hash(common, slots, whole, folds)].append(number)

    trained = {key: content for key in alike if (content := recall("trackers", key))}
    if waiting := [key for key in alike if key not in trained]:
        firsts = {key: alike[key][0] for key in waiting}
        jobs = [
            partial(
                _train, key, dictionaries[n], training, development, settings, device, stand_ins[n]
            )
            for key, n in firsts.items()
        ]
        for key, content in track(_results(jobs, workers), "Training trackers", len(jobs)):
            store("trackers", key, content)
            trained[key] = content
    models = {
        number: Model.from_bytes(trained[key]).with_dictionary(dictionaries[number])
        for key, numbers in alike.items()
        for number in numbers
    }
    return [models[number] for number in range(len(dictionaries))]


def _matches(dictionary: Dictionary, dialogues: Sequence[Dialogue]) -> str:
    """Hash how the dictionary reads these dialogues."""
    turns = (turn for dialogue in dialogues for turn in dialogue.turns)
    texts = {(text, turn.services) for turn in turns for text in (turn.prompt, *dict(turn.heard))}
    featuriser, digest = Featuriser(dictionary), hashlib.sha256()
    for text, services in sorted(texts):
        digest.update(ascii([*map(tuple, featuriser.items(text, services))]).encode())
    return digest.hexdigest()


def _hash(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _train(
    key: str,
    dictionary: Dictionary,
    training: Sequence[Dialogue],
    development: Sequence[Dialogue],
    settings: TrackerSettings,
    device: str,
    stand_ins: Sequence[Dictionary],
) -> tuple[str, bytes]:
    return key, train(dictionary, training, development, settings, device, stand_ins).to_bytes()


def _results(
    jobs: Sequence[Callable[[], tuple[str, bytes]]], workers: Workers
) -> Iterator[tuple[str, bytes]]:
    if workers.scheduler is not None:
        return on_cluster(workers.scheduler, jobs, workers.jobs)
    processes = min(len(jobs), workers.jobs or min(cpu_count(), _MOST_PROCESSES))
    run = Parallel(processes, return_as="generator_unordered", batch_size=1)
    return run(delayed(job)() for job in jobs)
