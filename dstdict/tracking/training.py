"""Training an ensemble. The same data and seed give the same weights in any process."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from itertools import compress, cycle, repeat

import numpy as np
import torch
from numpy.typing import NDArray

from dstdict.errors import InputError
from dstdict.model.dictionary import Dictionary
from dstdict.tracking.batches import Batch, Candidates, Encoded, collate, encode
from dstdict.tracking.dialogues import Dialogue
from dstdict.tracking.features import Featuriser, learn_cues
from dstdict.tracking.model import Description, Model
from dstdict.tracking.network import Network
from dstdict.tracking.services import services_in
from dstdict.tracking.settings import TrackerSettings
from dstdict.vectors.devices import device_named

_LEAST_TURNS_A_FEATURE = 2
_LEAST_SHARE_OF_TURNS = 1e-4  # Every step updates every feature, so a large corpus drops rare ones.
_LEAST_STEPS_AN_EPOCH = 12
_AVERAGING = 0.05  # the share of each step's weights in the running average that is kept


def train(
    dictionary: Dictionary,
    training: Sequence[Dialogue],
    development: Sequence[Dialogue],
    settings: TrackerSettings,
    device: str = "cpu",
    stand_ins: Sequence[Dictionary] = (),
) -> Model:
    """Given n `stand_ins`, training dialogue i is read with number i mod n of them."""
    by_service = bool(services_in(training))
    featuriser = Featuriser(dictionary, None, by_service)
    if settings.lexical:
        featuriser.cues = learn_cues(featuriser, training, dictionary.ontology)
    cues, slots = featuriser.cues, dictionary.ontology.filled_slots
    readers = [Featuriser(other, cues, by_service) for other in stand_ins] or [featuriser]

    def encoded(
        readers: Iterable[Featuriser], dialogues: Sequence[Dialogue], vocabulary: Mapping[str, int]
    ) -> list[Encoded]:
        found = (
            encode(
                [*map(reader.bags, d.turns)], vocabulary, Candidates(slots, by_service), d.labels
            )
            for reader, d in zip(readers, dialogues, strict=False)
        )
        return [dialogue for dialogue in found if dialogue.in_play.any()]

    # Features are numbered as they come, since a large corpus's bags would take gigabytes to keep.
    numbering = _Numbering()
    taught = encoded(cycle(readers), training, numbering)
    vocabulary = _keep_common_features(taught, numbering)
    data = taught, encoded(repeat(featuriser), development, vocabulary)
    if not all(data):
        problem = "the ontology has no slot of any service in train, or of any in dev"
        raise InputError(problem, "Start each slot's name with its service's, as in `hotel.area`.")
    description = Description(
        settings=settings,
        features=[*vocabulary],
        cues=cues,
        dictionary=dictionary,
        by_service=by_service,
    )
    weights: dict[str, NDArray[np.float32]] = {}
    with _one_thread():
        for member in range(settings.ensemble):
            order = np.random.default_rng([settings.seed, member])
            network = _fit(*data, description, order, device_named(device, gpu_pays=False))
            weights |= {f"{member}.{k}": w.cpu().numpy() for k, w in network.state_dict().items()}
    return Model(description, weights)


class _Numbering(dict[str, int]):
    """A vocabulary that has every feature, and gives a new one the next number."""

    def __contains__(self, feature: object) -> bool:
        return True

    def __missing__(self, feature: str) -> int:
        return self.setdefault(feature, len(self))


def _keep_common_features(dialogues: list[Encoded], numbering: _Numbering) -> dict[str, int]:
    """Drop the rare features from `dialogues`, and number the others in alphabetical order."""
    counts = np.zeros(len(numbering), np.int64)
    for dialogue in dialogues:
        np.add.at(counts, dialogue.entries[:, 3], 1)
    turns = sum(dialogue.length for dialogue in dialogues)
    least = max(_LEAST_TURNS_A_FEATURE, int(_LEAST_SHARE_OF_TURNS * turns))
    common = sorted(compress(numbering, counts >= least))
    numbers = np.full(len(numbering), -1, np.int32)
    numbers[[numbering[feature] for feature in common]] = np.arange(len(common))
    for i, dialogue in enumerate(dialogues):
        entries = np.column_stack([dialogue.entries[:, :3], numbers[dialogue.entries[:, 3]]])
        kept = entries[:, 3] >= 0
        dialogues[i] = replace(dialogue, entries=entries[kept], weights=dialogue.weights[kept])
    return {feature: number for number, feature in enumerate(common)}


@contextmanager
def _one_thread() -> Iterator[None]:
    """Threads would not pay on matrices this small, and would reorder sums."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _fit(
    training: Sequence[Encoded],
    development: Sequence[Encoded],
    description: Description,
    order: np.random.Generator,
    device: torch.device,
) -> Network:
    """Adam on the log loss, stopped early on the dev loss of the averaged weights."""
    random = torch.Generator().manual_seed(int(order.integers(2**62)))
    settings, sizes = description.settings, (len(description.features), description.slot_vectors)
    network = Network(*sizes, settings.hidden, random).to(device)
    average, best = deepcopy(network), deepcopy(network)
    optimiser = torch.optim.AdamW(
        network.parameters(), settings.learning_rate, weight_decay=settings.weight_decay, fused=True
    )
    size = max(1, min(settings.batch, len(training) // _LEAST_STEPS_AN_EPOCH))
    turns_a_batch = size * np.mean([dialogue.length for dialogue in training])
    held_out = [batch.to(device) for batch in _batches(development, 128, order)]
    least_loss, best_epoch = np.inf, 0
    for epoch in range(settings.epochs):
        for batch in _batches(training, size, order):
            optimiser.zero_grad()
            loss = _loss(network, batch.to(device), settings.dropout, random) / turns_a_batch
            torch.autograd.backward(loss)
            optimiser.step()
            for mean, current in zip(average.parameters(), network.parameters(), strict=True):
                mean.data.lerp_(current.data, _AVERAGING)
        with torch.no_grad():
            dev_loss = sum(float(_loss(average, batch)) for batch in held_out)
        if dev_loss < least_loss:
            least_loss, best_epoch, best = dev_loss, epoch, deepcopy(average)
        elif epoch - best_epoch >= settings.patience:
            break
    return best


def _batches(
    dialogues: Sequence[Encoded], size: int, order: np.random.Generator
) -> Iterator[Batch]:
    """Dialogues of about one length go together, so that little is padding."""
    by_length = np.argsort([d.length for d in dialogues] + order.random(len(dialogues)))
    for start in order.permutation(range(0, len(dialogues), size)):
        yield collate([dialogues[i] for i in by_length[start : start + size]])


def _loss(
    network: Network, batch: Batch, dropout: float = 0, random: torch.Generator | None = None
) -> torch.Tensor:
    beliefs, _ = network(batch, None, dropout, random)
    right = beliefs.gather(1, batch.targets.clamp(min=0))
    return -(right.log() * (batch.targets >= 0)).sum()
