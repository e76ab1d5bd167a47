"""`tune` and `evaluate`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import note, say, say_json, say_table
from dstdict.cli.piping import piping, refuse_piping
from dstdict.errors import counted

if TYPE_CHECKING:
    from dstdict.tracking.evaluation import Evaluation
    from dstdict.tracking.metrics import Scores

Recipe = Annotated[Path, Argument(metavar="RECIPE", help="Names an ontology and a corpus.")]
Jobs = Annotated[
    int | None, Option(metavar="N", min=1, help="Trackers to train at once [default: the cores].")
]
Lexical = Annotated[
    bool | None,
    Option("--lexical/--no-lexical", help="Let the tracker learn rephrasings from the labels too."),
]
Seed = Annotated[int | None, Option(metavar="N", help="The tracker's seed.")]
_COLUMNS = ("entries", "dev accuracy", "")


def tune(
    recipe: Recipe,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to fill.")],
    method: options.Method = None,
    learn: Annotated[
        bool | None, Option("--learn/--no-learn", help="Add phrases learned from the train split.")
    ] = None,
    vectors: options.Vectors = None,
    lexical: Lexical = None,
    seed: Seed = None,
    fresh: options.Fresh = False,
    device: options.Device = "cpu",
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Train on this Dask cluster.")
    ] = None,
    data: options.Data = None,
    as_json: options.AsJson = False,
    force: options.Force = False,
    encoding: options.Encoding = None,
) -> None:
    """Choose how much to accept, using your labelled dialogues.

    Writes dictionary.json, report.json, curve.png and tracker/. Run it again to resume.
    With --learn, it also adds the phrases that go with a change of goal in the train split.

    Example: dstdict tune recipes/woz.yaml -o out/woz
    """
    refuse_piping(output)
    report = dstdict.tune(
        recipe,
        output,
        fresh=fresh,
        data=data,
        device=device,
        jobs=jobs,
        scheduler=scheduler,
        method=method,
        learn=learn,
        vectors=vectors,
        tracker={"lexical": lexical, "seed": seed},
        force=force,
    )
    if as_json:
        say_json(report)
        return
    parameter = report["parameter"]
    if learned := report.get("learned"):
        say(f"Learned phrases, at {parameter} {learned['at']:g}")
        say_table([("least score", *_COLUMNS), *_grid_rows(learned)], ">>><")
        say(f"\nThe {parameter}, with {'those' if learned['best'] else 'none of them'} accepted")
    exact = ("no dictionary", "0", _percent(report["baseline"]["dev"]), "")
    say_table([(parameter, *_COLUMNS), exact, *_grid_rows(report)], ">>><")
    tuned = output / "dictionary.json"
    note(f"Wrote {output}. To compare with exact matching, and see which suggestions to accept:")
    folder = f" --data {data}" if data else ""
    note(f"  dstdict evaluate {recipe} --dictionary {tuned} --split dev{folder}")


def evaluate(
    recipe: Recipe,
    dictionary: Annotated[
        Path | None, Option(metavar="DICT", help="Without one, values are matched exactly.")
    ] = None,
    split: Annotated[str, Option(metavar="S", help="train, dev or test.")] = "test",
    predictions: Annotated[
        Path | None, Option(metavar="FILE", help="Write the beliefs, in DSTC2's format.")
    ] = None,
    lexical: Lexical = None,
    seed: Seed = None,
    device: options.Device = "cpu",
    jobs: Jobs = None,
    data: options.Data = None,
    as_json: options.AsJson = False,
    force: options.Force = False,
    encoding: options.Encoding = None,
) -> None:
    """Measure what a dictionary gains on labelled dialogues.

    Example: dstdict evaluate recipes/woz.yaml --dictionary out/woz/dictionary.json
    """
    with piping(predictions, ".json") as path:
        result = dstdict.evaluate(
            recipe,
            dictionary,
            split=split,
            predictions=path,
            data=data,
            device=device,
            jobs=jobs,
            tracker={"lexical": lexical, "seed": seed},
            force=force,
        )
        if as_json:
            say_json(asdict(result))
            return
        sizes = counted(result.dialogues, "dialogue"), counted(result.turns, "turn")
        say(f"{result.split}: {', '.join(sizes)}\n")
        columns = {"exact matching": result.baseline} | (
            {"dictionary": result} if dictionary else {}
        )
        figures = [_figures(scores) for scores in columns.values()]
        rows = [(name, *(column[name] for column in figures)) for name in figures[0]]
        say_table([("", *columns), *rows], "<" + ">" * len(columns))
        if dictionary:
            low, high = (f"{100 * end:+.1f}" for end in result.gain.interval)
            gain = f"{100 * result.gain.difference:+.1f}"
            say(f"\nGain: {gain} points (95% interval {low} to {high}).")
            if result.gain.interval[0] <= 0 <= result.gain.interval[1]:
                say("The interval holds zero, so these dialogues show no clear difference.")
        _say_services(result, bool(dictionary))
        _say_diagnosis(result)


def _grid_rows(search: dict[str, Any]) -> list[tuple[str, str, str, str]]:
    return [
        (
            "accept none" if point["value"] is None else f"{point['value']:g}",
            f"{point['entries']:,}",
            _percent(point["dev"]),
            "best" * (point["value"] == search["best"]),
        )
        for point in search["grid"]
    ]


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"


def _figures(scores: "Scores") -> dict[str, str]:
    figures = {
        "joint goal accuracy": _percent(scores.joint_goal_accuracy),
        "  95% interval": " to ".join(map(_percent, scores.interval)),
        **{f"slot {slot}": _percent(accuracy) for slot, accuracy in scores.slots.items()},
        "L2 (lower is better)": f"{scores.l2:.3f}",
    }
    if scores.schedule_2:
        figures["schedule 2 accuracy"] = _percent(scores.schedule_2.accuracy)
        figures["schedule 2 L2"] = f"{scores.schedule_2.l2:.3f}"
    return figures


def _say_services(result: "Evaluation", has_dictionary: bool) -> None:
    if not result.services:
        return
    say("\nJoint goal accuracy within the turn's own service")
    rows = [("services", "turns", "doing nothing", "exact matching", "dictionary", "gain")]
    for name, group in result.services.items():
        low, high = (f"{100 * end:+.1f}" for end in group.gain.interval)
        rows.append(
            (
                f"{len(group.services)} {name} in train",
                f"{group.turns:,}",
                _percent(group.empty),
                _percent(group.baseline),
                _percent(group.joint_goal_accuracy),
                f"{100 * group.gain.difference:+.1f} ({low} to {high})",
            )
        )
    columns = 6 if has_dictionary else 4
    say_table([row[:columns] for row in rows], "<>>>>>"[:columns], 2)


def _say_diagnosis(result: "Evaluation") -> None:
    for verb, effects in (("win", result.wins), ("lose", result.losses)):
        if effects:
            say(f"\nEntries that {verb} turns")
            rows = [
                (e.phrase, f"{e.slot}: {e.value}", str(e.fired), str(e.won), str(e.lost))
                for e in effects
            ]
            say_table([("phrase", "for", "fired", "won", "lost"), *rows], "<<>>>", 2)
    if result.missed:
        say("\nValues missed most, in the turns where they are first said")
        for missed in result.missed:
            say(f"  {missed.slot}: {missed.value} ({counted(missed.turns, 'turn')})")
            for example in missed.examples:
                say(f'    "{example.strip()}"')
            if missed.suggested:
                say(f"    suggested, for you to accept in a review: {', '.join(missed.suggested)}")
    if result.outside_ontology:
        say("\nLabels outside the ontology, scored as errors")
        for label in result.outside_ontology[:10]:
            say(f"  {label.slot}: {label.value} ({counted(label.turns, 'turn')})")
