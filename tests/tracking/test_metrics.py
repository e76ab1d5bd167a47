from itertools import product

import numpy as np
import pytest
from scipy.stats import bootstrap

from dstdict.tracking.dialogues import Dialogue, Label, Turn
from dstdict.tracking.metrics import gain, joint_l2, score


def test_accuracy_by_slot_jointly_and_under_schedule_2():
    labels = (
        Label({}, False),
        Label({"a": ("x",)}, True),
        Label({"a": ("x",), "b": ("y",)}, True),
        Label({"a": ("x",), "unknown": ("z",)}, True),
    )
    beliefs = [{"a": {"x": 0.4}}, {"a": {"x": 0.4, "w": 0.3}}, {"a": {"x": 1}}, {"a": {"x": 1}}]
    scores = score([Dialogue("d", (Turn(()),) * 4, labels)], [beliefs], ["a", "b"])
    assert (scores.joint_goal_accuracy, scores.slots) == (0.5, {"a": 1, "b": 0.75})
    assert (scores.schedule_2.turns, scores.schedule_2.accuracy) == (3, pytest.approx(1 / 3))


def test_l2_is_that_of_the_joint_distribution_written_out():
    belief = {"a": {"x": 0.5, "w": 0.2}, "b": {"y": 0.1}}
    joint = product({**belief["a"], None: 0.3}.items(), {"y": 0.1, None: 0.9}.items())
    expected = sum((p * q - ((a, b) == ("x", None))) ** 2 for (a, p), (b, q) in joint)
    assert joint_l2(belief, Label({"a": ("x",)})) == pytest.approx(expected)


def test_the_paired_interval_agrees_with_scipy():
    random = np.random.default_rng(1)
    lengths = random.integers(2, 9, 300)
    theirs = [[bool(random.random() < 0.6)] * n for n in lengths]
    ours = [[hits[0] or bool(random.random() < 0.2)] * len(hits) for hits in theirs]
    won = np.array([sum(a) - sum(b) for a, b in zip(ours, theirs, strict=True)])
    expected = bootstrap(
        (won, lengths), lambda w, n: w.sum() / n.sum(), paired=True, method="percentile", rng=random
    )
    assert gain(ours, theirs).interval == pytest.approx(expected.confidence_interval, abs=0.004)
