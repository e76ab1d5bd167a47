"""Loading, fitting, querying and saving word vectors."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dstdict.api.outputs import refuse_input_as_output
from dstdict.api.source import read_source
from dstdict.errors import InputError
from dstdict.lexicon.constraints import warn_without_wordnet
from dstdict.lexicon.spoken_slots import spoken_slots
from dstdict.storage.files import StrPath, content_suffix
from dstdict.storage.overwriting import Kind, guard_output, opening_with
from dstdict.vectors.embedders import Embedder, open_embedder
from dstdict.vectors.fitting import Fit
from dstdict.vectors.neighbours import nearest
from dstdict.vectors.similarity import Similarity, read_benchmark, score_similarity
from dstdict.vectors.space import VectorSpace, unit_length
from dstdict.vectors.whole_space import fit_whole_space
from dstdict.vectors.writing import check_writable, write_vectors

# A vector file starts with word2vec's sizes, with a word and its numbers, or as our safetensors do.
_VECTORS = Kind(
    "vector file",
    opening_with(rb'\A(\d+ \d+\s|\S+( [-+.\de]+){2,}\s*?(\n|\Z)|.{8}\{"__metadata__":\{"words")'),
)


def guard_vectors_output(output: StrPath, vectors: StrPath, force: bool) -> None:
    """Refuse an output that has no vector format, or whose replacing would lose something."""
    check_writable(Path(output))
    refuse_input_as_output(output, [vectors], force)
    guard_output(output, _VECTORS, force)


def _open(vectors: StrPath, language: str) -> Embedder:
    found = read_source(None, None, {"vectors": vectors, "language": language})
    return open_embedder(found.recipe, found.language)


def load_vectors(vectors: StrPath, *, language: str = "en") -> VectorSpace:
    """Read a vector file or a spaCy pipeline, or encode a vocabulary with an encoder."""
    return _open(vectors, language).space


def save_vectors(space: VectorSpace, output: StrPath) -> None:
    """The extension picks the format: `.txt`, `.vec`, `.bin` or `.safetensors`."""
    write_vectors(space, Path(output))


def fit_vectors(
    vectors: StrPath,
    output: StrPath | None = None,
    *,
    data: StrPath | None = None,
    device: str = "auto",
    force: bool = False,
    **settings: Any,
) -> Fit:
    """Counter-fit vectors, or those that a recipe names. `settings` are a recipe's keys."""
    if output is not None:
        guard_vectors_output(output, vectors, force)
    if content_suffix(Path(vectors)) in (".yaml", ".yml"):
        found = read_source(vectors, data, settings)
    else:
        found = read_source(None, data, settings | {"vectors": vectors})
    if found.recipe.constraints.wordnet:
        warn_without_wordnet(found.language)
    slots = spoken_slots(found.ontology) if found.ontology else []
    fit = fit_whole_space(slots, found.recipe, found.recipe.fit, found.language, device)
    if output is not None:
        save_vectors(fit.space, output)
    return fit


def similarity(
    vectors: StrPath | VectorSpace, benchmark: StrPath, *, language: str = "en"
) -> Similarity:
    """Score vectors on word pairs that people have rated, such as SimLex-999."""
    pairs = read_benchmark(Path(benchmark))
    embedder = vectors if isinstance(vectors, VectorSpace) else _open(vectors, language)
    return score_similarity(embedder.embed, pairs)


def neighbours(
    vectors: StrPath | VectorSpace,
    words: str | Sequence[str],
    *,
    count: int = 10,
    language: str = "en",
) -> dict[str, list[tuple[str, float]]]:
    """For each word or phrase, the nearest others and their cosine distances."""
    words = [words] if isinstance(words, str) else words
    embedder = vectors if isinstance(vectors, VectorSpace) else _open(vectors, language)
    space = embedder if isinstance(embedder, VectorSpace) else embedder.space
    queries = embedder.embed(words)
    if unknown := [word for word, query in zip(words, queries, strict=True) if not query.any()]:
        raise InputError(
            f"no vector for {', '.join(map(repr, unknown))}", "Check the spelling, or leave it out."
        )
    rows, cosines = nearest(queries, unit_length(space.matrix), count + 1)
    return {
        word: [
            (space.words[row], round(max(0.0, 1 - cosine), 4))
            for row, cosine in zip(rows[i].tolist(), cosines[i].tolist(), strict=True)
            if row != space.row(word)
        ][:count]
        for i, word in enumerate(words)
    }
