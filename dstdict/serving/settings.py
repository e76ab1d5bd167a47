"""How the server was started. Each worker process gets a copy."""

from dataclasses import dataclass, field
from pathlib import Path

TOKEN_VARIABLE = "DSTDICT_TOKEN"


@dataclass(frozen=True)
class ServeSettings:
    dictionary: Path
    min_confidence: float | None = None
    fuzzy: bool = False
    token: str = field(default="", repr=False)
    misses: Path | None = None
