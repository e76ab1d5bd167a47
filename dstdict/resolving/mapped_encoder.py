"""The vectors that the resolver compares: a default encoder's, through its learned map."""

from collections.abc import Sequence
from copy import copy
from functools import cache, cached_property

from dstdict.errors import MissingResourceError
from dstdict.storage.cache import fingerprint
from dstdict.vectors.encoder import Encoder
from dstdict.vectors.learned_map import LearnedMap, shipped_map
from dstdict.vectors.space import Matrix, unit_length


class MappedEncoder:
    def __init__(self, encoder: Encoder, learned_map: LearnedMap) -> None:
        self.encoder, self._map = encoder, learned_map
        self._known: dict[str, Matrix] = {}

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.encoder.revision, self._map.fingerprint)

    def knowing(self, keys: Sequence[str]) -> "MappedEncoder":
        """Return a copy that has encoded these phrases in one batch, and so has them at once."""
        twin = copy(self)
        twin._known = dict(zip(keys, self.embed(keys), strict=True)) if keys else {}
        return twin

    def embed(self, keys: Sequence[str]) -> Matrix:
        if len(keys) == 1 and keys[0] in self._known:
            return self._known[keys[0]][None]
        # Half of a surrogate pair can reach us from JSON, and the tokenizer refuses it.
        texts = [key.encode(errors="replace").decode() for key in keys]
        try:
            encoded = self.encoder.encode(texts)
        except MissingResourceError as error:
            remedy = "Run this once with a network, or copy Hugging Face's cache to this machine."
            raise MissingResourceError(error.problem, remedy) from error
        return self._map.apply(unit_length(encoded - self._map.mean))


@cache
def mapped_encoder(name: str) -> MappedEncoder:
    """A process loads each encoder once, however many dictionaries it resolves with."""
    return MappedEncoder(Encoder(name), shipped_map(name))
