"""The recurrent network. Every candidate of every slot runs through the same weights.

A turn's bags become a context for each slot and then evidence for each candidate. A gated unit
folds the evidence, and the previous belief in that candidate, into the candidate's memory.
The memory gives a score, and a softmax within the slot gives the new belief.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from dstdict.tracking.batches import KINDS, NONE, Batch

_LARGEST_SCORE = 30.0


class State(NamedTuple):
    memory: Tensor  # [row, hidden]
    belief: Tensor  # [row]


class Network(nn.Module):
    def __init__(self, features: int, slots: int, hidden: int, random: torch.Generator) -> None:
        """With `slots` of 1, any number of slots share one vector."""
        super().__init__()

        def weights(*shape: int, scale: float) -> nn.Parameter:
            return nn.Parameter(scale * torch.randn(shape, generator=random))

        self.features = weights(features, hidden, scale=0.02)
        self.slots = weights(slots, hidden, scale=0.1)
        self.kinds = weights(len(KINDS), hidden, scale=0.3)
        self.context = weights(hidden, hidden, scale=hidden**-0.5)
        self.evidence = weights(hidden, 2 * hidden, scale=hidden**-0.5)
        self.bias = weights(2 * hidden, scale=0)
        self.recurrence = weights(hidden, 2 * hidden, scale=0.5 * hidden**-0.5)
        self.feedback = weights(2 * hidden, scale=0.5)
        self.score = weights(hidden, scale=hidden**-0.5)

    def forward(
        self,
        batch: Batch,
        state: State | None = None,
        dropout: float = 0,
        random: torch.Generator | None = None,
    ) -> tuple[Tensor, State]:
        """The belief in each row after each turn, and the state to go on from."""
        inputs = self._inputs(batch, dropout, random)
        memory, belief = self._start(batch, state)
        totals = belief.new_zeros(batch.targets.shape[1])
        beliefs = []
        in_play = batch.in_play.flatten(1).index_select(1, batch.groups)
        some_rest = not in_play.all()
        for turn_input, arrived, plays in zip(
            inputs, batch.arrived.to(belief.dtype), in_play, strict=True
        ):
            before = State(memory, belief)
            gates = torch.addr(turn_input, belief, self.feedback).addmm(memory, self.recurrence)
            update, proposal = gates.chunk(2, dim=1)
            memory = torch.lerp(memory, proposal.tanh(), update.sigmoid() * arrived[:, None])
            odds = (memory @ self.score).clamp(-_LARGEST_SCORE, _LARGEST_SCORE).exp() * arrived
            belief = odds / totals.index_add(0, batch.groups, odds).index_select(0, batch.groups)
            if some_rest:  # A slot that is out of play keeps its state.
                memory = memory.where(plays[:, None], before.memory)
                belief = belief.where(plays, before.belief)
            beliefs.append(belief)
        return torch.stack(beliefs), State(memory, belief)

    def _inputs(self, batch: Batch, dropout: float, random: torch.Generator | None) -> Tensor:
        (turns, rows), groups = batch.arrived.shape, batch.targets.shape[1]
        weights = batch.weights.to(self.features.dtype)
        if dropout:
            kept = torch.rand(len(weights), generator=random).to(weights.device) >= dropout
            weights = weights * kept / (1 - dropout)
        bags = functional.embedding_bag(
            batch.features, self.features, batch.bag_starts, mode="sum", per_sample_weights=weights
        ).view(turns, -1, len(self.score))
        dialogues = batch.in_play.shape[1]
        common, by_slot, by_row = bags.split_with_sizes([dialogues, groups, rows], dim=1)
        context = torch.unflatten(by_slot, 1, (dialogues, -1)) + common[:, :, None] + self.slots
        context = context.flatten(1, 2).relu() @ self.context
        evidence = by_row + context.index_select(1, batch.groups) + self.kinds[batch.kinds]
        return functional.linear(evidence.relu(), self.evidence.T, self.bias)

    def _start(self, batch: Batch, state: State | None) -> State:
        """At first "none" is certain. A row that is new since `state` starts empty."""
        belief = (batch.kinds == NONE).to(self.score.dtype)
        memory = belief.new_zeros(len(belief), len(self.score))
        if state is not None:
            memory[: len(state.memory)], belief[: len(state.belief)] = state
        return State(memory, belief)
