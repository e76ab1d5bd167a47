"""Training SME an epoch at a time. A run that resumes ends with the weights of one that did not.

The authors take 3 million steps of SGD on batches of 100. We use Adam for what all edges share,
on batches of about a thousand, and so need a few epochs.
"""

import math

import numpy as np
import torch

from dstdict.attributes.settings import SmeSettings
from dstdict.attributes.sme.inference import Sme
from dstdict.attributes.sme.network import Network, loss_of
from dstdict.attributes.sme.sampling import draw_examples
from dstdict.progress import track
from dstdict.storage.bundles import Arrays, prefixed, under
from dstdict.vectors.space import Matrix, Rows


class Trainer:
    def __init__(self, vectors: Matrix, settings: SmeSettings, device: torch.device) -> None:
        self.settings, self.device = settings, device
        generator = torch.Generator().manual_seed(settings.seed)
        self.network = Network(torch.from_numpy(vectors), generator).to(device)
        self.shared = {n: p for n, p in self.network.named_parameters() if n != "terms"}
        self.adam = torch.optim.Adam(self.shared.values(), fused=True)

    def run_epoch(self, edges: Rows, epoch: int) -> float:
        """Returns the mean loss. `epoch` counts from 0."""
        settings = self.settings
        random = np.random.default_rng([settings.seed, epoch])
        batches = np.array_split(random.permutation(edges), math.ceil(len(edges) / settings.batch))
        total = torch.zeros((), device=self.device)
        for step, batch in enumerate(
            track(batches, f"SME: epoch {epoch + 1} of {settings.epochs}")
        ):
            examples = draw_examples(batch, random)
            is_false = torch.as_tensor(examples.is_false, device=self.device)
            loss = loss_of(self.network(examples), is_false)
            loss.backward()  # type: ignore[no-untyped-call]
            self._step(1 - (epoch + step / len(batches)) / settings.epochs, len(batch))
            total += loss.detach()
        return float(total) / len(batches)

    @torch.no_grad()
    def _step(self, decay: float, edges: int) -> None:
        torch.nn.utils.clip_grad_norm_(self.shared.values(), 1.0)
        self.adam.param_groups[0]["lr"] = self.settings.rate * decay
        self.adam.step()
        # A term is in few edges of a batch, so it moves by their sum, not by the batch's mean.
        terms = self.network.terms
        assert terms.grad is not None
        rate = self.settings.term_rate * decay * edges
        terms.index_add_(0, terms.grad._indices()[0], terms.grad._values(), alpha=-rate)
        self.network.zero_grad()

    def model(self) -> Sme:
        parts = (getattr(self.network, name) for name in Sme.__dataclass_fields__)
        return Sme(*(part.detach().cpu().numpy().copy() for part in parts))

    def state(self) -> Arrays:
        arrays = prefixed("network", _as_arrays(self.network.state_dict()))
        for name, parameter in self.shared.items():
            arrays |= prefixed(f"adam/{name}", _as_arrays(self.adam.state[parameter]))
        return arrays

    def restore(self, state: Arrays) -> None:
        self.network.load_state_dict(self._as_tensors(under("network", state)))
        for name, parameter in self.shared.items():
            self.adam.state[parameter] = self._as_tensors(under(f"adam/{name}", state))

    def _as_tensors(self, arrays: Arrays) -> dict[str, torch.Tensor]:
        return {name: torch.tensor(array, device=self.device) for name, array in arrays.items()}


def _as_arrays(tensors: dict[str, torch.Tensor]) -> Arrays:
    return {name: tensor.cpu().numpy() for name, tensor in tensors.items()}
