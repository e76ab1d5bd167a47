import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from attribute_world import HAS, PARTS, has
from sklearn.metrics import f1_score

import dstdict
from dstdict.attributes.classifier import fit_classifiers
from dstdict.attributes.implied import pair_yeses
from dstdict.attributes.measuring import Measured
from dstdict.attributes.scoring import labels_of, score
from dstdict.attributes.settings import ClassifierSettings
from dstdict.attributes.term_vectors import TermVectors
from dstdict.attributes.triples import read_triples


@pytest.fixture(scope="module")
def model(world):
    return dstdict.AttributeModel.load(world / "model")


@pytest.fixture
def own_world(world):
    return shutil.copytree(world, Path("world"), ignore=shutil.ignore_patterns("model"))


def test_the_papers_model_has_15_features_and_learns_the_world(model):
    assert len(model.coefficients) == 15
    assert model.scores["validation"].macro_f1 > 0.85


def test_a_model_needs_no_test_answers_and_then_none_of_its_resources(own_world, cli, write):
    (own_world / "test.txt").unlink()
    assert (
        "Macro F1 on validation"
        in cli("attributes", "train", own_world / "recipe.yaml", "-o", "m").stdout
    )
    shutil.rmtree(own_world)
    asked = write("asked.txt", "frog,snail,legs\nsnail,Frog,legs,1\nfrog,zzyzx,legs\n=1+1,a,b\n")
    result = cli("attributes", "predict", "m", asked)
    assert result.stdout == "frog,snail,legs,1\nsnail,Frog,legs,0\nfrog,zzyzx,legs,0\n'=1+1,a,b,0\n"
    assert "zzyzx" in result.stderr


def test_an_answer_does_not_depend_on_its_batch(model):
    triples = [("bird", other, part) for other in HAS for part in PARTS[::3]]
    together = model.predict(triples)
    assert together == [model.predict([triple])[0] for triple in triples]
    assert together == [model.explain(*triple).answer for triple in triples]
    assert set(together) == {True, False}


def test_an_explanation_adds_up_and_shows_its_evidence(model, world, cli):
    found = model.explain("frog", "snail", "legs")
    assert found.intercept + sum(share.share for share in found.shares) == pytest.approx(
        found.score
    )
    shares = {share.feature: share for share in found.shares}
    assert shares["Wikipedia lead"].evidence[0] == "“leg”"
    assert shares["2-gram"].evidence == ("“frog leg” ×900", "“snail leg” ×0")
    assert shares["2-gram"].measures[0] == pytest.approx(10 + np.log10(901 / 150_000**2))
    assert {share.share for share in model.explain("frog", "zzyzx", "legs").shares} == {0}
    shown = cli("attributes", "explain", world / "model", "frog", "snail", "legs").stdout
    assert shown.startswith("“legs” tells frog from snail")


def test_negative_weights_are_clipped_after_training_and_scales_are_l2():
    measures = np.random.default_rng(0).normal(size=(300, 2, 2))
    features = measures[:, 0] - measures[:, 1]
    measured = Measured(["for", "against"], measures, np.ones(300, bool))
    given = measured, features[:, 0] > features[:, 1], np.ones(300), measured.names
    (clipped,), (free,) = (
        fit_classifiers(*given, ClassifierSettings(clip=c)) for c in (True, False)
    )
    assert clipped.weights["against"].coefficients == [0]
    assert free.weights["against"].coefficients[0] < 0
    assert clipped.weights["for"] == free.weights["for"]
    assert clipped.weights["for"].scales == pytest.approx([np.linalg.norm(features[:, 0])])


def test_the_rule_is_one_threshold_on_similarity(world, cli):
    cli("attributes", "train", world / "recipe.yaml", "-o", "rule", "--rule")
    rule, rows = dstdict.AttributeModel.load("rule"), read_triples(world / "train.txt")
    (share,) = rule.explain("frog", "snail", "legs").shares
    assert share.share == pytest.approx(share.measures[0] - share.measures[1])
    margins = np.array([rule.explain(*row.triple).shares[0].share for row in rows])
    best = max(score(labels_of(rows), margins > t).macro_f1 for t in margins)
    assert rule.scores["train"].macro_f1 == pytest.approx(best, abs=0.005)


def test_pair_counts_serve_only_the_pairs_that_they_list(world, write):
    listed = [f"{t}\t{p}\t{70 * has(t, p)}\n" for t in HAS for p in PARTS if p != "shell"]
    settings = {
        "features": ["similarity", "ngrams", "edges", "ancestors"],
        "more_vectors": [str(world / "vectors.txt")],
        "classifier": {"sides": True, "clip": False, "validation_weight": 2},
    }
    without = dstdict.train_attributes(world / "recipe.yaml", **settings)
    counts = write("pairs.tsv", "".join(listed))
    model = dstdict.train_attributes(world / "recipe.yaml", pair_counts=counts, **settings)
    evidence = [share.evidence[0] for share in model.explain("frog", "snail", "legs").shares]
    assert "“frog leg” ×70" in evidence
    assert model.explain("snail", "frog", "shell") == without.explain("snail", "frog", "shell")
    assert model.scores["validation"].macro_f1 > 0.85


def test_yeses_imply_noes_about_the_most_similar_terms():
    vectors = TermVectors.of(np.array([[1, 0], [1, 0.1], [0, 1]], np.float32))
    triples = np.array([[0, 7, 9], [2, 7, 9], [1, 8, 9], [0, 8, 9], [2, 7, 6], [1, 7, 6]])
    paired = pair_yeses(triples, np.arange(5), vectors)
    assert paired.tolist() == [[0, 2], [1, 2], [2, 0], [3, 2]]


def test_implied_noes_teach_what_both_terms_have(own_world):
    rows = read_triples(own_world / "train.txt")
    kept = [row for row in rows if not has(row.triple.term2, row.triple.attribute)]
    (own_world / "train.txt").write_text("".join(f"{','.join(r.triple)},{r.label}\n" for r in kept))

    def trained(weight):
        settings = {"sides": True, "clip": False, "implied_weight": weight}
        recipe = own_world / "recipe.yaml"
        return dstdict.train_attributes(recipe, features=["edges", "words"], classifier=settings)

    plain, taught = trained(0), trained(3)
    both = [("frog", "bird", "leg"), ("snail", "turtle", "shell"), ("car", "house", "door")]
    assert any(plain.predict(both)) and not any(taught.predict(both))
    assert taught.predict([("snail", "frog", "shell")]) == [True]
    taught.save("model")
    shares = dstdict.AttributeModel.load("model").explain("frog", "snail", "tongue").shares
    assert {s.feature: s.measures[0] for s in shares}["Attribute is a body part"] > 0.3


def test_macro_f1_is_scikit_learns_and_its_error_is_the_papers():
    truth, answers = np.random.default_rng(0).random((2, 2_340)) < [[0.3], [0.6]]
    found = score(truth, answers)
    assert found.macro_f1 == pytest.approx(f1_score(truth, answers, average="macro"))
    assert found.standard_error == pytest.approx(
        (found.macro_f1 * (1 - found.macro_f1) / 2_340) ** 0.5
    )


def test_evaluate_refuses_answers_to_other_triples(world, cli, write):
    truth = world / "validation.txt"
    lines = cli("attributes", "predict", world / "model", truth).stdout.splitlines(keepends=True)
    scored = [
        json.loads(cli("attributes", "evaluate", answers, truth, "--json").stdout)
        for answers in (write("answers.txt", "".join(lines)), world / "model")
    ]
    assert scored[0] == scored[1] and scored[0]["triples"] == len(lines)
    for faulty, message in [
        (lines[:-1], "395 triples, and the truth has 396"),
        (lines[::-1], "line 1"),
    ]:
        answers = write("answers.txt", "".join(faulty))
        assert message in cli("attributes", "evaluate", answers, truth, status=2).stderr


def test_ablation_scores_31_subsets_and_draws_them(world, model, cli):
    result = cli("attributes", "ablate", world / "recipe.yaml", "-o", "figure.png", "--json")
    subsets = {subset["sources"]: subset for subset in json.loads(result.stdout)["subsets"]}
    assert len(subsets) == 31
    assert subsets["ABCDE"]["validation"]["macro_f1"] == model.scores["validation"].macro_f1
    assert Path("figure.png").read_bytes().startswith(b"\x89PNG")


def test_contrast_lists_what_only_one_value_has(world, cli, write):
    result = cli("attributes", "contrast", world / "model", "espresso", "cappuccino", "--json")
    (pair,) = json.loads(result.stdout)
    espresso, cappuccino = pair["attributes"]
    assert espresso == [] and cappuccino[0]["attribute"] in ("milk", "cinnamon")
    assert "hot milk topped with cinnamon" in cappuccino[0]["evidence"]
    ontology = write("o.yaml", "slots: {vehicle: [{BIKE: {say: bicycle}}, car, boat, zzyzx]}")
    result = cli(
        "attributes", "contrast", world / "model", "--ontology", ontology, "--slot", "vehicle"
    )
    assert result.stdout.count(" or ") == 3 and "BIKE or car\n" in result.stdout
    assert "  car   engine\n" in result.stdout
    assert "zzyzx" in result.stderr
    within = "attributes", "contrast", world / "model", "--ontology", ontology, "--slot", "vehicle"
    some = cli(*within, "BIKE", "car").stdout
    assert some.count(" or ") == 1 and "BIKE or car\n" in some
    assert "Did you mean 'boat'?" in cli(*within, "car", "baot", status=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("conceptnet: edges.tsv", "", "dstdict data fetch conceptnet"),
        ("wikipedia: leads.jsonl", "", "Add `wikipedia: FILE`"),
        ("counts.txt", "gone.txt", "'gone.txt' was not found"),
        ("train.txt", "attributes/semeval/train.txt", "dstdict data fetch semeval"),
        ("retrofit", "retrofitt", "Did you mean 'retrofit'?"),
    ],
)
def test_a_missing_resource_names_what_supplies_it(own_world, cli, monkeypatch, old, new, message):
    monkeypatch.delenv("DSTDICT_DATA", raising=False)
    recipe = own_world / "recipe.yaml"
    recipe.write_text(recipe.read_text().replace(old, new))
    assert message in cli("attributes", "train", recipe, "-o", "m", status=2).stderr


def test_a_damaged_model_is_refused(world, write):
    write("cut/attributes.safetensors", (world / "model/attributes.safetensors").read_bytes()[:-9])
    for folder, message in [("cut", "not a whole attribute model"), (".", "holds no attribute")]:
        with pytest.raises(dstdict.DstdictError, match=message):
            dstdict.AttributeModel.load(folder)
