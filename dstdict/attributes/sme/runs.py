"""A whole run of SME's training, with checkpoints, and the folder that it leaves."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal, Self

import numpy as np
from safetensors import SafetensorError

from dstdict.attributes import sme
from dstdict.attributes.materials import Materials
from dstdict.attributes.settings import SmeSettings
from dstdict.attributes.sme.edges import sme_edges, split
from dstdict.attributes.sme.inference import LinkPrediction, Sme, predict_links
from dstdict.attributes.sme.relations import RELATIONS
from dstdict.attributes.terms import Terms
from dstdict.errors import InputError
from dstdict.storage.bundles import opening, pack, prefixed, under, unpack
from dstdict.storage.cache import array_fingerprint, code_fingerprint, fingerprint, recall, store
from dstdict.storage.files import reading, writing
from dstdict.storage.schema import Schema
from dstdict.vectors.devices import device_named
from dstdict.vectors.space import Matrix, Rows

log = logging.getLogger(__name__)

SME_FILE, _CHECKPOINT = "sme.safetensors", "checkpoint.safetensors"
_LEAST_EDGES = 10
_EDGES_WORTH_A_GPU = 100_000


class SmeReport(Schema):
    stored_as = "SME model", 1

    format: Literal["dstdict-sme"] = "dstdict-sme"
    version: Literal[1] = 1
    settings: SmeSettings
    edges: int
    held_out: int
    untrained: LinkPrediction
    trained: LinkPrediction
    losses: list[float]
    edges_a_second: float


@dataclass(frozen=True)
class TrainedSme:
    report: SmeReport
    terms: Terms
    sme: Sme

    def save(self, folder: Path) -> None:
        with writing(folder / SME_FILE) as file:
            arrays = prefixed("sme", vars(self.sme)) | prefixed("terms", self.terms.to_arrays())
            file.write(pack(self.report, arrays))
        (folder / _CHECKPOINT).unlink(missing_ok=True)

    @classmethod
    def load(cls, folder: Path) -> Self:
        remedy = "Name a folder that `dstdict attributes train-sme` has finished."
        with opening(folder / SME_FILE, SmeReport, "SME model", remedy) as (report, arrays):
            terms = Terms.from_arrays(under("terms", arrays))
            return cls(report, terms, Sme.from_arrays(under("sme", arrays)))


class _Progress(Schema):
    """Describes a checkpoint. `run` is a hash of all that decides the weights."""

    run: str
    losses: list[float] = []  # noqa: RUF012
    seconds: float = 0


def train_sme(materials: Materials, folder: Path | None = None) -> TrainedSme:
    """Each epoch ends with a checkpoint, in `folder` or else in the cache."""
    settings = materials.recipe.sme.model_copy(update={"model": None})
    edges = sme_edges(materials.graph, materials.terms)
    training, held_out = split(edges, settings.held_out, settings.seed)
    if len(training) < _LEAST_EDGES:
        problem = f"has {len(edges)} edges between terms that have vectors, too few for SME"
        raise InputError(problem, "Name more of ConceptNet.", materials.files("conceptnet")[0])
    # Vectors that were retrofitted to the held-out edges would give them away.
    affirmed = training[training[:, 0] != RELATIONS.index("Antonym")]
    vectors = materials.vectors(materials.recipe.vectors, affirmed[:, 1:])
    moving, inverse = np.unique(training[:, 1:], return_inverse=True)
    renumbered = np.column_stack([training[:, 0], inverse.reshape(-1, 2)])
    untrained, trained, progress = _fit(
        vectors[moving], renumbered, settings, materials.device, folder
    )
    floor = predict_links(replace(untrained, terms=vectors), held_out)
    vectors = vectors.copy()
    vectors[moving] = trained.terms
    sme = replace(trained, terms=vectors.astype(np.float16))
    report = SmeReport(
        settings=settings,
        edges=len(training),
        held_out=len(held_out),
        untrained=floor,
        trained=predict_links(sme, held_out),
        losses=progress.losses,
        edges_a_second=round(len(training) * settings.epochs / (progress.seconds or 1)),
    )
    return TrainedSme(report, materials.terms, sme)


def _fit(
    vectors: Matrix, edges: Rows, settings: SmeSettings, device: str, folder: Path | None
) -> tuple[Sme, Sme, _Progress]:
    from dstdict.attributes.sme.training import Trainer

    where = device_named(device, gpu_pays=len(edges) >= _EDGES_WORTH_A_GPU)
    trainer = Trainer(vectors, settings, where)
    untrained = trainer.model()
    made_by = code_fingerprint(sme)
    run = fingerprint(array_fingerprint(vectors, edges), settings.model_dump(), made_by)
    load, save = _checkpoints(folder, run)
    progress = _Progress(run=run)
    with suppress(InputError, SafetensorError, KeyError):  # a damaged one only costs time
        earlier, state = unpack(load() or b"", _Progress, Path())
        if earlier.run == run:
            trainer.restore(state)
            progress = earlier
            log.info("SME resumes after epoch %d of %d.", len(earlier.losses), settings.epochs)
        else:
            log.info("SME starts afresh: the checkpoint is of other inputs or settings.")
    for epoch in range(len(progress.losses), settings.epochs):
        start = time.perf_counter()
        losses = [*progress.losses, trainer.run_epoch(edges, epoch)]
        if not np.isfinite(losses[-1]):
            raise InputError("SME's training diverged", "Lower `rate` and `term_rate`.")
        seconds = progress.seconds + time.perf_counter() - start
        progress = _Progress(run=run, losses=losses, seconds=seconds)
        save(pack(progress, trainer.state()))
    return untrained, trainer.model(), progress


def _checkpoints(
    folder: Path | None, run: str
) -> tuple[Callable[[], bytes | None], Callable[[bytes], None]]:
    if folder is None:
        return partial(recall, "sme", run), partial(store, "sme", run)

    def load() -> bytes:
        with reading(folder / _CHECKPOINT) as file:
            return file.read()

    def save(content: bytes) -> None:
        with writing(folder / _CHECKPOINT) as file:
            file.write(content)

    return load, save
