"""Where torch computes, and in which precision."""

from typing import TYPE_CHECKING

from dstdict.errors import InputError

if TYPE_CHECKING:
    import torch


def device_named(name: str, *, gpu_pays: bool) -> "torch.device":
    """Return a device that works. `auto` takes a GPU if the work pays for starting one."""
    import torch

    if name == "auto":
        name = "cuda" if gpu_pays and torch.cuda.is_available() else "cpu"
    try:
        probe = torch.zeros(1, device=name)
        probe.item()  # `meta` takes tensors, and computes nothing
        return probe.device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"the device '{name}' cannot be used", "Try --device cpu.") from error


def is_on_cpu(name: str) -> bool:
    """True if work that would pay for a GPU stays on the CPU. For `cpu`, torch is not asked."""
    return name == "cpu" or device_named(name, gpu_pays=True).type == "cpu"


def has_bfloat16(device: "torch.device") -> bool:
    """True if the device has the instructions. Emulated, bfloat16 is far slower than float32."""
    import torch

    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
