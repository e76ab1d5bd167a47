"""Encoders are run as their sentence-transformers files say. The models here are tiny."""

import json
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
import torch
import transformers
from huggingface_hub.errors import LocalEntryNotFoundError
from safetensors.torch import load_file, save_file

from dstdict.errors import InputError
from dstdict.vectors.encoder import Encoder
from dstdict.vectors.hub import model_folder
from dstdict.vectors.naming import ENGLISH_ENCODER

WORDS = "[PAD] [UNK] [CLS] [SEP] [MASK] a cheap food north query :".split()
SMALL = {"vocab_size": len(WORDS), "num_hidden_layers": 1, "num_attention_heads": 2}


def save(model):
    model.eval().save_pretrained("m")
    vocabulary = {word: number for number, word in enumerate(WORDS)}
    transformers.BertTokenizer(vocab=vocabulary, do_lower_case=False).save_pretrained("m")
    return model


@pytest.fixture
def bert():
    torch.manual_seed(0)
    config = transformers.BertConfig(hidden_size=8, intermediate_size=16, **SMALL)
    return save(transformers.BertModel(config))


@pytest.fixture
def describe(write):
    """Write the files of a model with this pooling, and these modules after it."""

    def describe(pooling, *more, **files):
        modules = [
            {"path": f"{n}_{kind}" if n else "", "type": f"sentence_transformers.models.{kind}"}
            for n, kind in enumerate(("Transformer", "Pooling", *more))
        ]
        for name, content in {"modules": modules, "1_Pooling/config": pooling, **files}.items():
            write(f"m/{name}.json", json.dumps(content))

    return describe


def states(model, text):
    ids = [WORDS.index(word) for word in f"[CLS] {text} [SEP]".split()]
    return model(input_ids=torch.tensor([ids]))[0][0].detach().numpy()


def assert_encodes(phrase, expected):
    np.testing.assert_allclose(Encoder("m").encode(["a", phrase])[1], expected, atol=1e-5)


@pytest.mark.parametrize(
    ("pooling", "expected"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda s: s[0]),
        ({"pooling_mode_max_tokens": True}, lambda s: s.max(0)),
        ({"pooling_mode_lasttoken": True}, lambda s: s[3]),
        ({"pooling_mode_mean_sqrt_len_tokens": True}, lambda s: s.sum(0) / 2),
        ({"pooling_mode": "weightedmean"}, lambda s: [0.1, 0.2, 0.3, 0.4] @ s),
        ({"pooling_mode": ["mean", "cls"]}, lambda s: [*s.mean(0), *s[0]]),
    ],
)
def test_tokens_are_pooled_as_the_model_says(bert, describe, pooling, expected):
    describe(pooling)
    assert_encodes("cheap food", expected(states(bert, "cheap food")))


def test_layers_follow_in_order_and_the_last_scaling_is_left_to_the_caller(bert, describe):
    activation = {"activation_function": "torch.nn.modules.activation.Tanh"}
    describe({}, "Normalize", "Dense", "Normalize", **{"3_Dense/config": activation})
    dense = torch.nn.Linear(8, 3)
    save_file(
        {f"linear.{k}": v for k, v in dense.state_dict().items()}, "m/3_Dense/model.safetensors"
    )
    mean = torch.tensor(states(bert, "north").mean(0))
    assert_encodes("north", dense(mean / mean.norm()).tanh().detach())


@pytest.mark.parametrize(("included", "first"), [(True, 0), (False, 3)])
def test_the_default_prompt_is_put_first(bert, describe, included, first):
    prompts = {"prompts": {"q": "query: ", "d": "food "}, "default_prompt_name": "q"}
    describe({"include_prompt": included}, config_sentence_transformers=prompts)
    assert_encodes("north", states(bert, "query : north")[first:].mean(0))


def test_a_model_may_ask_for_lower_case_and_fewer_dimensions(bert, describe):
    describe(
        {},
        sentence_bert_config={"do_lower_case": True},
        config_sentence_transformers={"truncate_dim": 4, "prompts": {"q": "not the default"}},
    )
    assert_encodes("North", states(bert, "north").mean(0)[:4])


@pytest.mark.parametrize("name", ["T5EncoderModel", "T5ForConditionalGeneration", "LongT5Model"])
def test_of_t5_the_encoder_alone_runs(name):
    kind = getattr(transformers, name)
    sizes = {"d_model": 8, "d_kv": 4, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    model = save(kind(kind.config_class(vocab_size=len(WORDS), **sizes)))
    assert_encodes("cheap food", states(model.encoder, "cheap food").mean(0))


def test_a_bare_causal_model_gives_its_last_token():
    config = transformers.LlamaConfig(hidden_size=8, intermediate_size=16, **SMALL)
    model = save(transformers.LlamaForCausalLM(config))
    assert_encodes("cheap food", states(model.model, "cheap food")[-1])


@pytest.mark.parametrize(
    ("pooling", "more", "files", "named"),
    [
        ({}, ["LSTM"], {}, "Transformer, Pooling, LSTM"),
        ({"pooling_mode": "attention"}, [], {}, "pools by attention"),
        ({}, ["Dense"], {"2_Dense/config": {}}, "2_Dense has no safetensors"),
        ({}, ["Dense"], {"2_Dense/config": {"activation_function": "own.Tanh"}}, "own.Tanh"),
        ({}, ["Dense"], {"2_Dense/config": {"use_residual": True}}, "use_residual"),
        ({}, [], {"sentence_bert_config": {"transformer_task": "fill-mask"}}, "fill-mask"),
    ],
)
def test_what_we_cannot_follow_is_refused_by_name(cli, describe, pooling, more, files, named):
    describe(pooling, *more, **files)
    error = cli("vectors", "neighbours", "m", "cheap", status=2).stderr
    assert "m: is not supported" in error and named in error


def test_weights_that_would_be_made_up_are_refused(bert):
    weights = load_file("m/model.safetensors")
    del weights["embeddings.LayerNorm.weight"]
    save_file(weights, "m/model.safetensors")
    with pytest.raises(InputError, match=r"its weights lack embeddings\.LayerNorm\.weight"):
        Encoder("m").encode(["cheap"])


def test_a_model_that_does_not_encode_text_is_refused():
    save(transformers.ViTModel(transformers.ViTConfig(hidden_size=8, intermediate_size=8, **SMALL)))
    with pytest.raises(InputError, match="m: cannot be loaded"):
        Encoder("m").encode(["cheap"])


@pytest.fixture
def hub(monkeypatch, write):
    """A hub that cannot be reached, and downloads from before we read `modules.json`."""
    asked = []

    def snapshot(name):
        return Path("hub", f"models--{name.replace('/', '--')}", "snapshots", "c0ffee").absolute()

    def fetch_file(name, file, revision):
        asked.append(file)
        raise LocalEntryNotFoundError("offline")

    for name in (ENGLISH_ENCODER, "some/encoder"):
        write(snapshot(name).parent.parent / "refs/main", "c0ffee")
        for file in ("config.json", "model.safetensors", "tokenizer.json"):
            write(snapshot(name) / file, "{}")
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(Path("hub").absolute()))
    monkeypatch.setattr(huggingface_hub, "snapshot_download", lambda name, **_: snapshot(name))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fetch_file)
    return asked


def test_an_earlier_download_is_completed_unless_it_is_a_default(hub, caplog, write):
    model_folder(ENGLISH_ENCODER)
    assert not hub
    write(model_folder("some/encoder") / "modules.json", "[]")
    assert "any pooling it names is not used" in caplog.text
    model_folder("some/encoder")
    assert hub == ["modules.json"]
