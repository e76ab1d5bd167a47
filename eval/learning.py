"""What `tune --learn` adds to joint goal accuracy on test, by the number of training dialogues.

Lexical features are off. The build's threshold is the default one, unless --search is given.
Trackers are cached, so a second run, or --sample after a first one, trains nothing.
"""

import argparse
import csv
import random
import sys
from collections.abc import Iterator
from functools import cache

from common import RECIPES, data_folder, print_table

from dstdict.api.source import Source, read_source
from dstdict.building.settings import with_defaults
from dstdict.tracking.corpus import Splits, read_corpus
from dstdict.tracking.dialogues import SPLITS
from dstdict.tracking.ensembles import Workers
from dstdict.tracking.evaluation import Trainer
from dstdict.tracking.metrics import gain, joint_hits
from dstdict.tracking.tracker import predict
from dstdict.tuning.learning.learner import Learner, accepted_learned
from dstdict.tuning.search import Search, search

CORPORA = {"woz-de": "WOZ German", "woz-it": "WOZ Italian", "woz": "WOZ English", "dstc2": "DSTC2"}
COLUMNS = ["Corpus", "Dialogues", "No dictionary", "Built", "With `--learn`", "Learned entries"]
SAMPLE = 200


@cache
def read(name: str) -> tuple[Source, Splits]:
    source = read_source(RECIPES / f"{name}.yaml", data_folder(), {"tracker": {"lexical": False}})
    return source, read_corpus(source.recipe.corpus, source.require_ontology(), SPLITS)


def trainer_for(name: str, size: str, jobs: int | None) -> Trainer:
    """A smaller train split is a seeded sample, and is part of each larger one. Dev stays whole."""
    source, corpus = read(name)
    training = corpus["train"]
    if size != "all":
        training = random.Random(0).sample(training, len(training))[: int(size)]
    return Trainer(
        source.require_ontology(),
        {**corpus, "train": training},
        source.recipe.tracker,
        Workers("cpu", jobs),
        Learner(training).stand_ins,
    )


def tuned(name: str, trainer: Trainer, learn: bool, whole_grid: bool) -> Search:
    source, _ = read(name)
    settings = with_defaults(source.recipe, source.language)
    grid = source.recipe.cut_offs() if whole_grid else [settings.threshold]
    learned_grid = source.recipe.grid.learned if learn else ()
    return search(trainer.ontology, settings, grid, learned_grid, [], trainer)


def row(name: str, size: str, options: argparse.Namespace) -> list[object]:
    trainer = trainer_for(name, size, options.jobs)
    learned, built = (tuned(name, trainer, learn, options.search) for learn in (True, False))
    test = trainer.corpus["test"]
    models = [*trainer.models([None]), built.model, learned.model]
    hits = [joint_hits(test, predict(model, [d.turns for d in test])) for model in models]
    exact, before, after = (f"{100 * sum(map(sum, h)) / sum(map(len, h)):.1f}" for h in hits)
    low, high = gain(hits[2], hits[1]).interval
    entries = len(accepted_learned(learned.select([])))
    return [
        CORPORA[name],
        f"{len(trainer.corpus['train']):,}",
        exact,
        before,
        f"{after} ({100 * low:+.1f} to {100 * high:+.1f})",
        f"{entries} at {learned.learning.best:g}" if entries else 0,
    ]


def accepted_entries(options: argparse.Namespace) -> Iterator[list[str]]:
    """Yield what is accepted from all the training dialogues, with no score or count."""
    for name in options.corpora:
        trainer = trainer_for(name, "all", options.jobs)
        dictionary = tuned(name, trainer, True, options.search).select([])
        for slot, value, entry in accepted_learned(dictionary):
            yield [CORPORA[name], slot, value, entry.phrase, entry.example or ""]


def print_sample(options: argparse.Namespace) -> None:
    entries = sorted(accepted_entries(options))
    sample = random.Random(0).sample(entries, min(SAMPLE, len(entries)))
    print(f"{len(sample)} of {len(entries)} entries", file=sys.stderr)
    writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    writer.writerow(["id", "corpus", "slot", "value", "phrase", "example"])
    writer.writerows([number, *entry] for number, entry in enumerate(sample, 1))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=[*CORPORA])
    parser.add_argument("--dialogues", nargs="+", default=["25", "100", "all"], metavar="N")
    parser.add_argument("--search", action="store_true", help="search the thresholds too")
    parser.add_argument("--sample", action="store_true", help=f"print {SAMPLE} entries, to label")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    if given.sample:
        print_sample(given)
    else:
        print_table(
            COLUMNS, (row(n, size, given) for n in given.corpora for size in given.dialogues)
        )
