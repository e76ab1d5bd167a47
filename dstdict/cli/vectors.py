"""The `vectors` commands."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import note, say, say_json, say_table
from dstdict.cli.piping import piping
from dstdict.errors import counted

app = typer.Typer(
    help="Counter-fit, score, query and convert word vectors.",
    epilog="Example: dstdict vectors fit glove.txt -o fitted.txt",
    no_args_is_help=True,
)

Vectors = Annotated[
    str,
    Argument(
        metavar="V", help="A vector file, a spaCy pipeline's folder or a Hugging Face encoder."
    ),
]
Output = Annotated[
    Path,
    Option(
        "--output",
        "-o",
        metavar="OUT",
        help="The file to write: .txt (GloVe), .vec, .bin or .safetensors.",
    ),
]
Files = list[Path] | None


@app.command()
def fit(
    vectors: Vectors,
    output: Output,
    synonyms: Annotated[
        Files, Option(metavar="F", help="A file of word pairs to pull together. Can be repeated.")
    ] = None,
    antonyms: Annotated[
        Files, Option(metavar="F", help="A file of word pairs to push apart. Can be repeated.")
    ] = None,
    ppdb: Annotated[
        Files, Option(metavar="F", help="A file of the Paraphrase Database 2.0. Can be repeated.")
    ] = None,
    ontology: Annotated[
        Path | None,
        Option(metavar="O", help="Push apart the values of each slot in this ontology."),
    ] = None,
    vocabulary: Annotated[
        Path | None, Option(metavar="F", help="A file of the words to keep, one per line.")
    ] = None,
    method: Annotated[
        list[str] | None,
        Option(
            metavar="M",
            help="counter-fit (the default), retrofit or attract-repel. Repeat it to run several"
            " in turn.",
        ),
    ] = None,
    language: options.Language = None,
    device: options.Device = "auto",
    data: options.Data = None,
    as_json: options.AsJson = False,
    force: options.Force = False,
    encoding: options.Encoding = None,
) -> None:
    """Pull synonyms together and push antonyms apart.

    This is counter-fitting. The word pairs come from WordNet, unless you name files of them. V may
    also be a recipe, which can change the settings under `counter_fitting`.

    Example: dstdict vectors fit glove.txt --synonyms syn.txt --antonyms ant.txt -o fitted.txt
    """
    with piping(output, ".txt") as path:
        files = {"synonyms": synonyms, "antonyms": antonyms, "ppdb": ppdb}
        result = dstdict.fit_vectors(
            vectors,
            path,
            data=data,
            device=device,
            fit={"method": method} if method else None,
            constraints=files if any(files.values()) else None,
            ontology=ontology,
            vocabulary=vocabulary,
            language=language,
            force=force,
        )
        if as_json:
            costs = {term: asdict(cost) for term, cost in result.costs.items()}
            say_json({"words": len(result.space), "costs": costs})
            return
        rows = [
            (term.replace("_", " "), f"{cost.pairs:,}", f"{cost.before:,.1f}", f"{cost.after:,.1f}")
            for term, cost in result.costs.items()
        ]
        say_table([("term", "pairs", "cost before", "cost after"), *rows], "<>>>")
        note(f"Wrote {counted(len(result.space), 'vector')} to {output}.")


@app.command()
def similarity(
    vectors: Vectors,
    benchmark: Annotated[
        Path, Argument(metavar="BENCHMARK", help="A file with two words and a rating on each line.")
    ],
    language: options.Language = None,
    as_json: options.AsJson = False,
    encoding: options.Encoding = None,
) -> None:
    """Score vectors against people's ratings of word pairs.

    Example: dstdict vectors similarity fitted.txt SimLex-999.txt
    """
    score = dstdict.similarity(vectors, benchmark, language=language or "en")
    if as_json:
        say_json(asdict(score))
    else:
        say(f"Spearman {score.spearman:.3f} on {score.covered:,} of {score.pairs:,} pairs.")


@app.command()
def neighbours(
    vectors: Vectors,
    words: Annotated[list[str], Argument(metavar="WORD...", help="Words or phrases.")],
    count: Annotated[int, Option("--count", "-n", min=1, help="How many to list.")] = 10,
    language: options.Language = None,
    as_json: options.AsJson = False,
) -> None:
    """List the nearest words, with their cosine distances.

    Example: dstdict vectors neighbours fitted.txt east expensive
    """
    found = dstdict.neighbours(vectors, words, count=count, language=language or "en")
    if as_json:
        say_json({word: [{"word": w, "distance": d} for w, d in found[word]] for word in found})
        return
    for word, others in found.items():
        say(word)
        say_table([(other, f"{distance:.3f}") for other, distance in others], "<>", 2)


@app.command()
def convert(
    vectors: Vectors,
    output: Output,
    language: options.Language = None,
    force: options.Force = False,
) -> None:
    """Write vectors in another format.

    Example: dstdict vectors convert glove.txt.gz -o glove.safetensors
    """
    from dstdict.api.vectors import guard_vectors_output

    with piping(output, ".txt") as path:
        guard_vectors_output(path, vectors, force)
        space = dstdict.load_vectors(vectors, language=language or "en")
        dstdict.save_vectors(space, path)
    note(f"Wrote {counted(len(space), 'vector')} to {output}.")
