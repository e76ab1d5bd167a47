"""Training an ensemble. The same data and seed give the same weights in any process."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from itertools import cycle, repeat

import numpy as np
import torch
from numpy.typing import NDArray

from dstdict.model.dictionary import Dictionary
from dstdict.tracking.batches import Batch, Candidates, Encoded, collate, encode
from dstdict.tracking.dialogues import Dialogue
from dstdict.tracking.features import Featuriser, learn_cues
from dstdict.tracking.model import Description, Model
from dstdict.tracking.network import Network
from dstdict.tracking.settings import TrackerSettings
from dstdict.vectors.devices import device_named

_LEAST_TURNS_A_FEATURE = 2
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
    featuriser = Featuriser(dictionary)
    if settings.lexical:
        featuriser.cues = learn_cues(featuriser, training, dictionary.ontology)
    readers = [Featuriser(other, featuriser.cues) for other in stand_ins] or [featuriser]
    reading = [*zip(cycle(readers), training), *zip(repeat(featuriser), development)]
    bags = [[reader.bags(turn) for turn in dialogue.turns] for reader, dialogue in reading]
    counts = Counter(
        feature
        for dialogue in bags[: len(training)]
        for turn in dialogue
        for bag in turn.values()
        for feature in bag
    )
    features = sorted(f for f, count in counts.items() if count >= _LEAST_TURNS_A_FEATURE)
    vocabulary = {feature: number for number, feature in enumerate(features)}
    encoded = [
        encode(turns, vocabulary, Candidates(dictionary.ontology), dialogue.labels)
        for turns, dialogue in zip(bags, (*training, *development), strict=True)
    ]
    del bags
    weights: dict[str, NDArray[np.float32]] = {}
    with _one_thread():
        for member in range(settings.ensemble):
            network = _fit(
                encoded[: len(training)],
                encoded[len(training) :],
                len(features),
                settings,
                np.random.default_rng([settings.seed, member]),
                device_named(device, gpu_pays=False),
            )
            weights |= {f"{member}.{k}": w.cpu().numpy() for k, w in network.state_dict().items()}
    cues = featuriser.cues
    return Model(
        Description(settings=settings, features=features, cues=cues, dictionary=dictionary), weights
    )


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
    features: int,
    settings: TrackerSettings,
    order: np.random.Generator,
    device: torch.device,
) -> Network:
    """Adam on the log loss, stopped early on the dev loss of the averaged weights."""
    random = torch.Generator().manual_seed(int(order.integers(2**62)))
    slots = len(training[0].candidates.values)
    network = Network(features, slots, settings.hidden, random).to(device)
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
