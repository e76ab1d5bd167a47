"""A chat model's lists. `inputs/chat.py` asks for them, and they are offered like anyone's."""

from dstdict.building.candidates.sources.candidates import offers

__all__ = ["offers"]
