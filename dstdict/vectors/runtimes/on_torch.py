"""Any encoder that transformers can load, on any device. It takes seconds to start."""

from pathlib import Path
from typing import Any

import torch
from transformers import (
    MODEL_FOR_TEXT_ENCODING_MAPPING,
    AutoConfig,
    AutoModel,
    AutoModelForTextEncoding,
    AutoTokenizer,
)
from transformers.utils.logging import disable_progress_bar

from dstdict.vectors.devices import device_named, has_bfloat16
from dstdict.vectors.runtimes.pooling import UnsupportedError
from dstdict.vectors.space import Matrix

_WHOLE = ("bart", "mbart")  # They feed their own decoder, and sentence-transformers runs it too.


class TorchRuntime:
    def __init__(self, folder: Path, device_name: str, max_tokens: int, rough: bool) -> None:
        disable_progress_bar()
        self._tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        model = _load(folder)
        device = device_named(device_name, gpu_pays=True)
        halved = rough and has_bfloat16(device)
        self._model = model.to(device, torch.bfloat16 if halved else torch.float32).eval()
        self._max_tokens = max_tokens

    def token_ids(self, phrases: list[str]) -> list[list[int]]:
        return self._tokenizer(phrases, truncation=True, max_length=self._max_tokens)["input_ids"]

    def states(self, batch: list[list[int]]) -> Matrix:
        with torch.inference_mode():
            ids = torch.tensor(batch, device=self._model.device)
            return self._model(input_ids=ids)[0].float().cpu().numpy()


def _load(folder: Path) -> Any:
    """Load the part that encodes text. Of a model such as T5, that is the encoder alone."""
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    has_text_class = type(config) in MODEL_FOR_TEXT_ENCODING_MAPPING
    model, report = (AutoModelForTextEncoding if has_text_class else AutoModel).from_pretrained(
        folder, use_safetensors=True, trust_remote_code=False, output_loading_info=True
    )
    # transformers fills these with random numbers, as for a model that needs its own code.
    unused = {"pooler", "decoder"}
    if missing := sorted(key for key in report["missing_keys"] if not unused & {*key.split(".")}):
        raise UnsupportedError(f"its weights lack {missing[0]}, which {type(model).__name__} needs")
    has_decoder = model.config.is_encoder_decoder and not has_text_class
    return model.get_encoder() if has_decoder and config.model_type not in _WHOLE else model
