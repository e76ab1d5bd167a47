"""The `attributes` commands."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import note, say, say_json, say_table
from dstdict.cli.piping import piping, refuse_piping
from dstdict.errors import InputError, counted

app = typer.Typer(
    help="Find what tells two values apart, to ask about it.",
    epilog="Example: dstdict attributes contrast builtin espresso cappuccino",
    no_args_is_help=True,
)

RecipeFile = Annotated[Path, Argument(metavar="RECIPE", help="A recipe for attributes.")]
Model = Annotated[
    Path, Argument(metavar="DIR", help="`builtin`, or a folder that `attributes train` wrote.")
]
Folder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")]


@app.command()
def train(
    recipe: RecipeFile,
    output: Folder,
    vectors: options.Vectors = None,
    sme: Annotated[Path | None, Option(metavar="DIR", help="What `train-sme` wrote.")] = None,
    rule: Annotated[bool, Option("--rule", help="Fit only the paper's closed-form rule.")] = False,
    fetch: Annotated[
        bool, Option("--fetch", help="First download the files that the data folder lacks.")
    ] = False,
    device: options.Device = "auto",
    data: options.Data = None,
    as_json: options.AsJson = False,
    force: options.Force = False,
    encoding: options.Encoding = None,
) -> None:
    """Train a model that knows more than `builtin`. The folder that it writes needs nothing else.

    Example: dstdict attributes train recipes/attributes-fetched.yaml --fetch --data data -o model
    """
    refuse_piping(output)
    model = dstdict.train_attributes(
        recipe,
        output,
        data=data,
        device=device,
        vectors=vectors,
        sme=sme and {"model": sme},
        classifier={"kind": "rule", "validation_weight": 0, "implied_weight": 0} if rule else None,
        fetch=fetch,
        force=force,
    )
    if as_json:
        scores = {split: asdict(score) for split, score in model.scores.items()}
        say_json({"coefficients": model.coefficients, **scores})
        return
    rows = [(name, " ".join(f"{k:7.2f}" for k in ks)) for name, ks in model.coefficients.items()]
    say_table([("feature", "weight"), *rows], "<>")
    for split, score in model.scores.items():
        say(f"Macro F1 on {split}: {score}")
    note(f"Wrote {output}.")


@app.command()
def train_sme(
    recipe: RecipeFile,
    output: Folder,
    epochs: Annotated[int | None, Option(metavar="N", help="Passes over the edges.")] = None,
    vectors: options.Vectors = None,
    device: options.Device = "auto",
    data: options.Data = None,
    as_json: options.AsJson = False,
    force: options.Force = False,
    encoding: options.Encoding = None,
) -> None:
    """Train the model that infers ConceptNet's relations. Run it again to resume.

    Example: dstdict attributes train-sme recipes/attributes-fetched.yaml --data data -o sme
    """
    refuse_piping(output)
    sme = None if epochs is None else {"epochs": epochs}
    report = dstdict.train_sme(
        recipe, output, data=data, device=device, vectors=vectors, sme=sme, force=force
    )
    if as_json:
        say_json(report.model_dump(mode="json"))
        return
    floor, trained = asdict(report.untrained), asdict(report.trained)
    rows = [(key.replace("_", " "), f"{floor[key]:.3f}", f"{trained[key]:.3f}") for key in floor]
    say_table([(counted(report.held_out, "held-out edge"), "untrained", "trained"), *rows], "<>>")
    note(f"Trained on {report.edges:,} edges, at {report.edges_a_second:,.0f} a second.")
    note(f"Wrote {output}.")


@app.command()
def predict(
    model: Model,
    triples: Annotated[Path, Argument(metavar="TRIPLES", help="term1,term2,attribute a line.")],
    encoding: options.Encoding = None,
) -> None:
    """Print each triple with its answer: 1 if the first term has it and the second has not.

    Example: dstdict attributes predict builtin triples.txt > answers.txt
    """
    from dstdict.attributes.triples import read_triples
    from dstdict.storage.tables import format_table

    asked = [row.triple for row in read_triples(triples)]
    answers = dstdict.AttributeModel.load(model).predict(asked)
    rows = ((*triple, f"{answer:d}") for triple, answer in zip(asked, answers, strict=True))
    say(format_table(rows).removesuffix("\n"))


@app.command()
def evaluate(
    predictions: Annotated[
        Path,
        Argument(
            metavar="PREDICTIONS", help="What `predict` printed, a model's folder, or `builtin`."
        ),
    ],
    truth: Annotated[Path, Argument(metavar="TRUTH", help="The same triples, labelled.")],
    as_json: options.AsJson = False,
    encoding: options.Encoding = None,
) -> None:
    """Give macro F1 with its standard error. Predictions of other triples are refused.

    Example: dstdict attributes evaluate answers.txt truth.txt
    """
    score = dstdict.score_attributes(predictions, truth)
    if as_json:
        say_json(asdict(score))
    else:
        say(f"Macro F1 {score} on {counted(score.triples, 'triple')}.")


@app.command()
def explain(
    model: Model,
    term1: Annotated[str, Argument(metavar="TERM1")],
    term2: Annotated[str, Argument(metavar="TERM2")],
    attribute: Annotated[str, Argument(metavar="ATTRIBUTE")],
    as_json: options.AsJson = False,
) -> None:
    """Show each feature's share of an answer, and its evidence for each term.

    Example: dstdict attributes explain builtin frog snail legs
    """
    found = dstdict.AttributeModel.load(model).explain(term1, term2, attribute)
    if as_json:
        say_json(asdict(found))
        return
    verdict = "tells" if found.answer else "does not tell"
    say(f"“{attribute}” {verdict} {term1} from {term2}: the score is {found.score:+.2f}.\n")
    if found.unrelated:
        say(f"Too little ties it to {term1}, so {term2} plays no part in this score.\n")
    rows = [
        (
            s.feature,
            f"{s.share:+.2f}",
            *(f"{m:5.2f} {e}" for m, e in zip(s.measures, s.evidence, strict=True)),
        )
        for s in found.shares
    ]
    intercept = "Intercept", f"{found.intercept:+.2f}", "", ""
    say_table([("feature", "share", term1, term2), *rows, intercept], "<><<")


@app.command()
def ablate(
    recipe: RecipeFile,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FIGURE", help="Ends in .png, .svg or .pdf.")
    ] = None,
    vectors: options.Vectors = None,
    device: options.Device = "auto",
    data: options.Data = None,
    as_json: options.AsJson = False,
    force: options.Force = False,
    encoding: options.Encoding = None,
) -> None:
    """Score every subset of a recipe's feature groups on validation and test, and draw them.

    Example: dstdict attributes ablate recipes/attributes-fetched.yaml --data data -o ablation.png
    """
    with piping(output, ".png") as path:
        found = dstdict.ablate_attributes(
            recipe, path, data=data, device=device, vectors=vectors, force=force
        )
        if as_json:
            say_json(asdict(found))
            return
        say(", ".join(f"{letter}: {name}" for letter, name in found.legend.items()) + "\n")
        rows = [
            (subset.sources, str(subset.validation), str(subset.test)) for subset in found.subsets
        ]
        say_table([("sources", "validation", "test"), *rows], "<<<")


@app.command()
def contrast(
    model: Model,
    values: Annotated[list[str] | None, Argument(metavar="VALUE...", help="Two or more.")] = None,
    ontology: Annotated[Path | None, Option(metavar="O", help="Take a slot's values.")] = None,
    slot: Annotated[str, Option(metavar="NAME", help="What the values are of.")] = "",
    count: Annotated[int, Option("--count", "-n", min=1, help="At most, for a value.")] = 4,
    data: options.Data = None,
    as_json: options.AsJson = False,
    encoding: options.Encoding = None,
) -> None:
    """List what tells values apart, as material for a clarifying question.

    Example: dstdict attributes contrast builtin espresso cappuccino

    Example: dstdict attributes contrast builtin --ontology tourist.yaml --slot transport
    """
    named = [*dict.fromkeys(values or ())]
    if ontology and slot and len(named) != 1:
        found = dstdict.contrast_slot(model, ontology, slot, values=named, data=data, count=count)
    elif ontology and not slot:
        raise InputError("--ontology needs a slot", "Name it with --slot.")
    elif len(named) > 1:
        found = dstdict.AttributeModel.load(model).contrast(named, about=slot, count=count)
    else:
        raise InputError("nothing to compare", "Name two values, or give --ontology and --slot.")
    if as_json:
        say_json([asdict(pair) for pair in found])
        return
    for pair in found:
        say(" or ".join(pair.values))
        sides = zip(pair.values, pair.attributes, strict=True)
        rows = [(v, ", ".join(a.phrase for a in own) or "(nothing found)") for v, own in sides]
        say_table(rows, "<<", 2)
