"""How a model makes one vector of a phrase, as its sentence-transformers files describe it.

The files name a prompt, a way to pool the tokens' states, and layers that follow. These are a few
lines of NumPy, so a BERT model still needs no torch. Anything else is refused by name.

One step is left out. A last `Normalize` changes no direction, and our callers scale to unit length
themselves, after they have taken away the vocabulary's mean.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from dstdict.vectors.space import Matrix, unit_length

Layer = Callable[[Matrix], Matrix]


def _weighted_mean(states: Matrix, start: int) -> Matrix:
    places = np.arange(start + 1, states.shape[1] + 1, dtype=np.float32)
    return places @ states[:, start:] / places.sum()


# Each takes states of the shape (phrases, tokens, dimensions), and the first token that counts.
_POOLS: dict[str, Callable[[Matrix, int], Matrix]] = {
    "cls": lambda states, start: states[:, start],
    "max": lambda states, start: states[:, start:].max(axis=1),
    "mean": lambda states, start: states[:, start:].mean(axis=1),
    "mean_sqrt_len_tokens": lambda states, start: (
        states[:, start:].sum(axis=1) / (states.shape[1] - start) ** 0.5
    ),
    "weightedmean": _weighted_mean,
    "lasttoken": lambda states, start: states[:, -1],
}
# Most models on the hub have a flag for each mode. Several modes are joined in this order.
_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}
_ACTIVATIONS: dict[str, Layer] = {
    "Identity": lambda x: x,
    "Tanh": np.tanh,
    "ReLU": lambda x: x.clip(min=0),
    "Sigmoid": lambda x: (1 + np.tanh(x / 2)) / 2,
}
# We can follow these settings only where they have these values.
_USUAL = {
    "transformer_task": "feature-extraction",
    "processing_kwargs": {},
    "module_input_name": "sentence_embedding",
    "use_residual": False,
}


class UnsupportedError(Exception):
    """The model asks for something that we do not do. The message names it."""


@dataclass(frozen=True)
class Pooling:
    """The defaults are those of a model that has no sentence-transformers files."""

    modes: tuple[str, ...] = ("mean",)
    layers: tuple[Layer, ...] = ()
    prompt: str = ""
    includes_prompt: bool = True
    lower_case: bool = False
    dimensions: int | None = None  # A Matryoshka model keeps only its first so many.

    def text(self, phrase: str) -> str:
        return (self.prompt + phrase).lower() if self.lower_case else self.prompt + phrase

    def vectors(self, states: Matrix, prompt_tokens: int) -> Matrix:
        start = 0 if self.includes_prompt else min(prompt_tokens, states.shape[1] - 1)
        vectors = np.hstack([_POOLS[mode](states, start) for mode in self.modes])
        for layer in self.layers:
            vectors = layer(vectors)
        return vectors[:, : self.dimensions]


def read_pooling(folder: Path) -> Pooling:
    if not (folder / "modules.json").exists():
        return Pooling(("lasttoken",)) if _is_causal(_settings(folder)) else Pooling()
    modules = json.loads((folder / "modules.json").read_bytes())
    kinds, paths = [*map(_kind, modules)], [folder / module["path"] for module in modules]
    if kinds[:2] != ["Transformer", "Pooling"] or not {*kinds[2:]} <= {"Dense", "Normalize"}:
        raise UnsupportedError(f"its modules are {', '.join(kinds)}")
    if paths[0] != folder:
        raise UnsupportedError(f"its transformer is in the subfolder {paths[0].name}")
    if kinds[-1] == "Normalize":
        del kinds[-1], paths[-1]
    pooling = json.loads((paths[1] / "config.json").read_bytes())
    model = _settings(folder, "config_sentence_transformers.json")
    prompt = model.get("default_prompt_name")
    return Pooling(
        modes=_modes(pooling),
        layers=tuple(
            _dense(path) if kind == "Dense" else unit_length
            for kind, path in zip(kinds[2:], paths[2:], strict=True)
        ),
        prompt=model["prompts"][prompt] or "" if prompt else "",
        includes_prompt=pooling.get("include_prompt", True),
        lower_case=_transformer_settings(folder).get("do_lower_case", False),
        dimensions=model.get("truncate_dim"),
    )


def _settings(folder: Path, name: str = "config.json") -> dict[str, Any]:
    return json.loads((folder / name).read_bytes()) if (folder / name).exists() else {}


def _is_causal(config: dict[str, Any]) -> bool:
    """Only the last token of such a model has seen the whole phrase."""
    architecture = (config.get("architectures") or [""])[0]
    return architecture.endswith("ForCausalLM") and config.get("is_causal", True)


def _kind(module: dict[str, str]) -> str:
    """A class from the model's own code keeps its whole name, and so matches none of ours."""
    name = module["type"]
    return name.rpartition(".")[2] if name.startswith("sentence_transformers.") else name


def _refuse_unusual(settings: dict[str, Any]) -> None:
    for key, usual in _USUAL.items():
        if settings.get(key) not in (None, usual):
            raise UnsupportedError(f"it sets {key} to {settings[key]}")


def _transformer_settings(folder: Path) -> dict[str, Any]:
    settings = _settings(folder, "sentence_bert_config.json")
    _refuse_unusual(settings)
    if "message" in settings.get("modality_config", ()):
        raise UnsupportedError("it puts its text into a chat template")
    return settings


def _modes(pooling: dict[str, Any]) -> tuple[str, ...]:
    flagged = [mode for flag, mode in _FLAGS.items() if pooling.get(flag)]
    named = pooling.get("pooling_mode") or flagged or "mean"
    modes = (named,) if isinstance(named, str) else tuple(named)
    if unknown := [mode for mode in modes if mode not in _POOLS]:
        raise UnsupportedError(f"it pools by {unknown[0]}")
    return modes


def _dense(folder: Path) -> Layer:
    settings = json.loads((folder / "config.json").read_bytes())
    _refuse_unusual(settings)
    name = settings.get("activation_function", "torch.nn.Tanh")
    if not name.startswith("torch.") or not (activate := _ACTIVATIONS.get(name.rpartition(".")[2])):
        raise UnsupportedError(f"{folder.name} has the activation {name}")
    if not (folder / "model.safetensors").exists():
        raise UnsupportedError(f"{folder.name} has no safetensors weights")
    weights = load_file(folder / "model.safetensors")
    matrix = weights["linear.weight"].T.astype(np.float32)
    bias = weights.get("linear.bias", np.zeros(1)).astype(np.float32)
    return lambda vectors: activate(vectors @ matrix + bias)
