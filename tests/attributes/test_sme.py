import json
from pathlib import Path

import numpy as np
import pytest
import torch

import dstdict
from dstdict.attributes.settings import SmeSettings
from dstdict.attributes.sme.edges import split
from dstdict.attributes.sme.inference import predict_links
from dstdict.attributes.sme.relations import ENTAILS, RELATIONS, entailed
from dstdict.attributes.sme.runs import TrainedSme
from dstdict.attributes.sme.sampling import draw_examples
from dstdict.attributes.sme.training import Trainer
from dstdict.vectors.space import unit_length

CPU = torch.device("cpu")


def names(places):
    return {RELATIONS[place] for place in places}


def test_entailment():
    assert names(entailed("MadeOf")) == {"MadeOf", "HasA", "RelatedTo"}
    assert names(entailed("Antonym")) == {"Antonym"}
    assert RELATIONS[entailed("FormOf")[0]] == "DerivedFrom"
    assert entailed("NotHasA") == []


@pytest.mark.parametrize(("relation", "symmetric"), [("PartOf", False), ("Synonym", True)])
def test_positives_follow_from_the_edge_and_negatives_do_not(relation, symmetric):
    stated = RELATIONS.index(relation)
    drawn = draw_examples(np.tile([stated, 0, 1], (4_000, 1)), np.random.default_rng(0))
    assert set(drawn.relations) == set(entailed(relation))
    assert np.mean(drawn.relations == stated) == pytest.approx(2 / 3, abs=0.03)
    assert np.mean(drawn.starts) == pytest.approx(0.5 * symmetric, abs=0.03)
    assert np.mean(drawn.is_reversed) == pytest.approx(0.5 * (not symmetric), abs=0.03)
    assert np.array_equal(ENTAILS[stated, drawn.wrong_relations], drawn.is_reversed)


def test_the_networks_shortcut_gives_the_papers_formula():
    random = np.random.default_rng(0)
    network = Trainer(random.normal(size=(9, 6)).astype("f"), SmeSettings(), CPU).network
    with torch.no_grad():
        network.free_slices.normal_(generator=torch.Generator().manual_seed(0))
        network.bias += 0.3
    drawn = draw_examples(random.integers([24, 9, 9], size=(20, 3)), random)

    def plain(r, x, y):
        terms = network.terms
        product = torch.einsum("i,kij,j->k", terms[x], network.interactions, terms[y])
        return (5 * network.relations[r] @ (product + network.bias) - 3).item()

    for i, scores in enumerate(network(drawn).tolist()):
        r, x, y = drawn.relations[i], drawn.starts[i], drawn.ends[i]
        expected = [
            plain(r, x, y),
            *(plain(r, other, y) for other in drawn.starts[drawn.other_starts[i]]),
            *(plain(r, x, other) for other in drawn.ends[drawn.other_ends[i]]),
            plain(drawn.wrong_relations[i], *((y, x) if drawn.is_reversed[i] else (x, y))),
        ]
        assert scores == pytest.approx(expected, abs=1e-3)


def test_training_learns_a_relation_that_cosines_cannot_show():
    random = np.random.default_rng(0)
    kind = np.arange(200) % 10
    vectors = unit_length((np.eye(10)[kind] + 0.1 * random.normal(size=(200, 10))).astype("f"))
    pairs = np.argwhere((kind[:, None] + 1) % 10 == kind)
    edges = np.insert(pairs, 0, RELATIONS.index("HasA"), axis=1)
    training, held_out = split(edges, 0.1, seed=0)
    trainer = Trainer(vectors, SmeSettings(epochs=2, batch=64, rate=0.02), CPU)
    assert predict_links(trainer.model(), held_out).beats_shuffled < 0.6
    for epoch in range(2):
        trainer.run_epoch(training, epoch)
    sme = trainer.model()
    assert predict_links(sme, held_out).beats_shuffled > 0.9
    assert np.array_equal(sme.interactions[0], np.eye(10))
    assert sme.relations[RELATIONS.index("Synonym")].tolist() == [1] + [0] * 9


def test_no_pair_of_terms_is_on_both_sides_of_the_split():
    edges = np.random.default_rng(0).integers(12, size=(400, 3))
    training, held_out = ({frozenset(e[1:]) for e in side} for side in split(edges, 0.2, seed=0))
    assert held_out and not training & held_out


def test_an_interrupted_run_resumes_to_the_same_weights(world, cli, monkeypatch):
    command = "attributes", "train-sme", world / "recipe.yaml", "-o"
    report = json.loads(cli(*command, "whole", "--json").stdout)
    assert report["losses"][-1] < report["losses"][0]
    run_epoch = Trainer.run_epoch

    def interrupted(trainer, edges, epoch):
        if epoch == 2:
            raise KeyboardInterrupt
        return run_epoch(trainer, edges, epoch)

    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "run_epoch", interrupted)
        cli(*command, "resumed", status=130)
    assert "resumes after epoch 2 of 3" in cli(*command, "resumed").stderr
    assert [path.name for path in Path("resumed").iterdir()] == ["sme.safetensors"]
    np.testing.assert_equal(*(vars(TrainedSme.load(Path(f)).sme) for f in ("whole", "resumed")))

    named = dstdict.train_attributes(world / "recipe.yaml", sme={"model": "whole", "epochs": 0})
    own = dstdict.AttributeModel.load(world / "model")
    np.testing.assert_allclose(*([*m.coefficients.values()] for m in (named, own)), atol=1e-3)
