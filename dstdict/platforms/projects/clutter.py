"""What lies in a bot's folder without being the bot's own text: history, secrets and models."""

import re
from pathlib import PurePosixPath

_TOOLS = {".git", ".venv", "venv", "node_modules", "site-packages", "__pycache__"}
_ALEXA_MODEL = re.compile(r"[a-z]{2}[-_][A-Z]{2}\.json")


def is_of_tools(name: str) -> bool:
    return not _TOOLS.isdisjoint(PurePosixPath(name).parts)


def is_hidden(name: str) -> bool:
    return any(part.startswith(".") for part in PurePosixPath(name).parts)


def is_secret(name: str) -> bool:
    return any(re.fullmatch(r"\.git|\.env.*|.*\.env", part) for part in PurePosixPath(name).parts)


def is_trained_model(name: str) -> bool:
    """True for what is in `models/`, but for an Alexa skill's `models/en-US.json`, its source."""
    path = PurePosixPath(name)
    return "models" in path.parts[:-1] and not _ALEXA_MODEL.fullmatch(path.name)
