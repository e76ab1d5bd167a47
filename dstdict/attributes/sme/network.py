"""The SME model (Bordes et al., 2014), as Speer and Lowry-Duda adapt it.

    score(relation r, start x, end y) = m · (r · (xᵀWy + b)) + o

W is 10 × d × d. Its first slice is held at the identity and Synonym at (1, 0, …), so that synonymy
is the terms' dot product. Untrained, every relation is that: the floor that training must beat.
"""

import torch
from torch import Tensor, nn

from dstdict.attributes.sme.relations import RELATIONS
from dstdict.attributes.sme.sampling import Examples

RELATION_DIMENSIONS = 10


class Network(nn.Module):
    def __init__(self, vectors: Tensor, generator: torch.Generator) -> None:
        super().__init__()
        free, dimensions = RELATION_DIMENSIONS - 1, vectors.shape[1]
        mixtures = 0.3 * torch.randn(len(RELATIONS) - 1, free, generator=generator)
        self.terms = nn.Parameter(vectors.clone())
        self.free_slices = nn.Parameter(torch.zeros(free, dimensions, dimensions))
        self.free_relations = nn.Parameter(nn.functional.pad(mixtures, (1, 0), value=1.0))
        self.bias = nn.Parameter(torch.zeros(RELATION_DIMENSIONS))
        self.multiplier = nn.Parameter(torch.tensor(5.0))
        self.offset = nn.Parameter(torch.tensor(-3.0))

    @property
    def relations(self) -> Tensor:
        synonym = torch.eye(1, RELATION_DIMENSIONS, device=self.bias.device)
        return torch.cat([synonym, self.free_relations])

    @property
    def interactions(self) -> Tensor:
        identity = torch.eye(self.terms.shape[1], device=self.bias.device)
        return torch.cat([identity[None], self.free_slices])

    def forward(self, examples: Examples) -> Tensor:
        """A row for each edge: its own score, and then its negatives'.

        W is contracted with each relation first, which is a tenth of the work of xᵀWy, and a
        term is projected once for all the negatives that share it.
        """
        e = {
            name: torch.as_tensor(a, device=self.bias.device) for name, a in vars(examples).items()
        }
        relations, wrong = e["relations"], e["wrong_relations"]
        x, y = nn.functional.embedding(
            torch.stack([e["starts"], e["ends"]]), self.terms, sparse=True
        )
        matrices = torch.tensordot(self.relations, self.interactions, 1).unbind()
        is_reversed = e["is_reversed"][:, None]
        from_start, from_wrong = _project(
            torch.cat([x, torch.where(is_reversed, y, x)]), torch.cat([relations, wrong]), matrices
        ).chunk(2)
        from_end = _project(y, relations, tuple(matrix.T for matrix in matrices))
        products = [
            from_start * y,
            *(from_end * x.index_select(0, rows) for rows in e["other_starts"].T),
            *(from_start * y.index_select(0, rows) for rows in e["other_ends"].T),
            from_wrong * torch.where(is_reversed, x, y),
        ]
        used = torch.stack([*[relations] * (len(products) - 1), wrong], dim=1)
        energies = torch.stack([product.sum(dim=1) for product in products], dim=1)
        return self.multiplier * (energies + (self.relations @ self.bias)[used]) + self.offset


def _project(vectors: Tensor, relations: Tensor, matrices: tuple[Tensor, ...]) -> Tensor:
    """Each row times its relation's matrix, in one product a relation."""
    order = relations.argsort(stable=True)
    sizes = torch.bincount(relations, minlength=len(matrices)).tolist()
    groups = vectors.index_select(0, order).split(sizes)  # type: ignore[no-untyped-call]
    projected = torch.cat([group @ matrix for group, matrix in zip(groups, matrices, strict=True)])
    return projected.index_select(0, order.argsort())


def loss_of(scores: Tensor, is_false: Tensor) -> Tensor:
    """Binary cross-entropy, in which an edge weighs as much as its negatives together, and a
    ranking loss with margin 1."""
    true, false = scores[:, :1], scores[:, 1:]
    against = nn.functional.softplus(false) + torch.relu(1 - true + false)
    return nn.functional.softplus(-true).mean() + (against * is_false).mean()
