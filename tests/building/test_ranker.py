import json
from importlib.resources import files

import pytest

from dstdict.building.features import Feature
from dstdict.building.scoring.ranker import Inputs, Ranker
from dstdict.model.reasons import Code

LAYERS = {"hidden_bias": [0], "output": [1], "output_bias": -1}


def test_features_and_the_doubts_code_are_weighed_by_name():
    ranker = Ranker.from_weights({"hidden": {"cosine": [4], "doubt_co_hyponym": [-1]}, **LAYERS})
    features = {Feature.COSINE: 0.75, Feature.MARGIN: 9}
    inputs = [Inputs(features, doubt) for doubt in (None, Code.CO_HYPONYM, Code.CONTRACTION)]
    assert ranker.log_odds(inputs).tolist() == [2, 1, 2]


def test_weights_for_a_name_that_the_code_no_longer_has_are_refused():
    with pytest.raises(ValueError, match="cosin"):
        Ranker.from_weights({"hidden": {"cosin": [1]}, **LAYERS})


def test_every_shipped_file_of_weights_loads():
    shipped = list(files("dstdict.building.scoring").joinpath("weights").iterdir())
    assert len(shipped) == 3
    for file in shipped:
        assert Ranker.from_weights(json.loads(file.read_bytes())).hidden.any()
