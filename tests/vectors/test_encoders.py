import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from dstdict.errors import InputError
from dstdict.vectors.encoder import Encoder
from dstdict.vectors.naming import ENGLISH_ENCODER, MULTILINGUAL_ENCODER
from dstdict.vectors.runtimes.on_torch import TorchRuntime

PHRASES = ["cheap", "dear", "Won't break the bank!", "günstig", "北京", "c++", "", "very " * 100]


@pytest.mark.parametrize("name", [ENGLISH_ENCODER, MULTILINGUAL_ENCODER])
def test_a_default_encoder_gives_the_vectors_that_transformers_gives(name):
    encoder = Encoder(name)
    peer = TorchRuntime(encoder.folder, "cpu", 48, rough=False)
    expected = [peer.states([ids])[0].mean(axis=0) for ids in peer.token_ids(PHRASES)]
    np.testing.assert_allclose(encoder.encode(PHRASES), expected, atol=1e-4)


def test_a_vector_does_not_depend_on_its_batch():
    encoder = Encoder(ENGLISH_ENCODER)
    phrases = [*PHRASES, *(f"table {number}" for number in range(300))]
    alone = [encoder.encode([phrase])[0] for phrase in phrases[:20]]
    np.testing.assert_array_equal(encoder.encode(phrases)[:20], alone)


def test_a_build_imports_neither_torch_nor_transformers(write, wordnet):
    write("o.yaml", "slots: {firmness: [soft, firm, rock hard]}")
    script = """
import sys
sys.modules["torch"] = sys.modules["transformers"] = None  # Importing them now fails.
import dstdict
from dstdict.vectors.encoder import Encoder
print(Encoder(sys.argv[1]).encode(["soft"]).shape, len(dstdict.build("o.yaml").slots))
"""
    printed = subprocess.check_output([sys.executable, "-c", script, ENGLISH_ENCODER], text=True)
    assert printed == "(1, 384) 1\n"


def test_another_architecture_runs_on_torch(tmp_path):
    from transformers import AutoTokenizer, DistilBertConfig, DistilBertModel

    config = DistilBertConfig(dim=16, hidden_dim=32, n_layers=1, n_heads=2)
    DistilBertModel(config).save_pretrained(tmp_path / "tiny")
    AutoTokenizer.from_pretrained(Encoder(ENGLISH_ENCODER).folder).save_pretrained("tiny")
    first, second = Encoder("tiny").encode(["cheap", "north"])
    assert first.shape == (16,) and not np.allclose(first, second)


@pytest.mark.parametrize("damaged", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_model_is_named(tmp_path, damaged):
    shutil.copytree(Encoder(ENGLISH_ENCODER).folder, "model")
    (tmp_path / "model" / damaged).write_text(json.dumps({"cut": "short"})[:9])
    with pytest.raises(InputError, match="model: cannot be loaded"):
        Encoder("model").encode(["cheap"])
