"""Time and memory of builds from an empty cache, beside a process that only loads the encoder."""

import json
import lzma
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from common import ROOT, TRANSFORMERS_PEER, data_folder, dstdict_command, measure, print_table

from dstdict.vectors.hub import model_folder
from dstdict.vectors.naming import MULTILINGUAL_ENCODER

VALUES, UTTERANCES = 100, 100_000


def write_ontology(path: Path, added: Sequence[str] = ()) -> None:
    """Many small slots, which cost more than a few large ones."""
    slots: dict[str, list[str]] = {}
    everything = yaml.safe_load((ROOT / "eval/ontologies/dev.yaml").read_text())["slots"]
    for name, values in everything.items():
        if room := VALUES - sum(map(len, slots.values())):
            slots[name] = values[:room]
    slots[next(iter(slots))] += added
    path.write_text(yaml.safe_dump({"slots": slots}))


def write_logs(path: Path) -> None:
    """Real turns joined in pairs, so that nearly every line is distinct."""
    with lzma.open(data_folder() / "woz/woz_train_en.json.xz") as file:
        turns = [t["transcript"] for dialogue in json.load(file) for t in dialogue["dialogue"]]
    choose = random.Random(0).choices
    path.write_text("\n".join(" ".join(choose(turns, k=2)) for _ in range(UTTERANCES)))


def rows(scratch: Path) -> Iterator[list[str]]:
    ontology, logs = scratch / "ontology.yaml", scratch / "logs.txt"
    write_ontology(ontology)
    write_ontology(edited := scratch / "edited.yaml", ["something else"])
    write_logs(logs)
    build = dstdict_command("build", "--fresh", "-o", scratch / "dictionary.json")
    peer = TRANSFORMERS_PEER
    measure(peer)  # This downloads the model, if need be.
    model_folder(MULTILINGUAL_ENCODER)
    runs = {
        "The peer: load the encoder, encode a word": peer,
        "First build, empty cache": [*build, ROOT / "ontologies/restaurant.yaml"],
        f"A new ontology of {VALUES} values": [*build, ontology],
        "The same again": [*build, ontology],
        "The same with one value added": [*build, edited],
        f"The same with {UTTERANCES:,} utterances": [*build, ontology, "--utterances", logs],
        "First build in German": [*build, ROOT / "eval/ontologies/languages/de.yaml"],
        "`--help`": dstdict_command("--help"),
    }
    unit = 0.0
    for name, command in runs.items():
        cost = measure(command, {"DSTDICT_CACHE": str(scratch / "cache")})
        unit = unit or cost.seconds
        yield [name, f"{cost.seconds:.2f}", f"{cost.seconds / unit:.2f}", f"{cost.gigabytes:.2f}"]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print_table(["Run", "Seconds", "Ratio to the peer", "GB"], rows(Path(folder)))
