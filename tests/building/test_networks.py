from typing import get_args

import numpy as np
import pytest

from dstdict.building.features import COLUMNS, Feature, Profile
from dstdict.building.scoring.networks import Network, shipped_networks

LAYERS = {"hidden_bias": [0], "output": [1], "output_bias": -1}


def test_features_are_weighed_by_name():
    network = Network.from_weights({"hidden": {"cosine": [4], "doubted": [-1]}, **LAYERS})
    table = np.zeros((2, len(COLUMNS)))
    table[:, COLUMNS[Feature.COSINE]], table[:, COLUMNS[Feature.MARGIN]] = 0.75, 9
    table[1, COLUMNS[Feature.DOUBTED]] = 1
    assert network.log_odds(table).tolist() == [2, 1]


def test_weights_for_a_name_that_the_code_no_longer_has_are_refused():
    with pytest.raises(ValueError, match="cosin"):
        Network.from_weights({"hidden": {"cosin": [1]}, **LAYERS})


@pytest.mark.parametrize("profile", get_args(Profile))
def test_every_profile_has_both_networks(profile):
    assert all(network.hidden.any() for network in shipped_networks(profile))
