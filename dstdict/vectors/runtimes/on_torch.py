"""Any encoder that transformers can load, on any device. It takes seconds to start."""

from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer
from transformers.utils.logging import disable_progress_bar

from dstdict.vectors.devices import device_named, has_bfloat16
from dstdict.vectors.space import Matrix


class TorchRuntime:
    def __init__(self, folder: Path, device_name: str, max_tokens: int, rough: bool) -> None:
        disable_progress_bar()
        self._tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        model = AutoModel.from_pretrained(folder, use_safetensors=True, trust_remote_code=False)
        device = device_named(device_name, gpu_pays=True)
        halved = rough and has_bfloat16(device)
        self._model = model.to(device, torch.bfloat16 if halved else torch.float32).eval()
        self._max_tokens = max_tokens
        self.dimensions: int = model.config.hidden_size

    def token_ids(self, phrases: list[str]) -> list[list[int]]:
        return self._tokenizer(phrases, truncation=True, max_length=self._max_tokens)["input_ids"]

    def mean_states(self, batch: list[list[int]]) -> Matrix:
        with torch.inference_mode():
            ids = torch.tensor(batch, device=self._model.device)
            return self._model(input_ids=ids)[0].float().mean(dim=1).cpu().numpy()
