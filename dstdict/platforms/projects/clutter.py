"""What lies in a bot's folder without being the bot's own text: history, secrets and models."""

import re
from pathlib import PurePosixPath

_TOOLS = {".git", ".venv", "venv", "node_modules", "site-packages", "__pycache__"}
# These are source files though they lie in `models/`: an Alexa skill's `en-US.json`, and code.
_SOURCE = re.compile(r"[a-z]{2}[-_][A-Z]{2}\.json|.*\.(py|[cm]?js|ts|java|cs|go|rb|md)")


def is_of_tools(name: str) -> bool:
    return not _TOOLS.isdisjoint(PurePosixPath(name).parts)


def is_hidden(name: str) -> bool:
    return any(part.startswith(".") for part in PurePosixPath(name).parts)


def is_secret(name: str) -> bool:
    return any(re.fullmatch(r"\.git|\.env.*|.*\.env", part) for part in PurePosixPath(name).parts)


def is_trained_model(name: str) -> bool:
    path = PurePosixPath(name)
    # Rasa trains on all of `data/`, whatever its folders are called.
    first = next((part for part in path.parts[:-1] if part in ("data", "models")), None)
    return first == "models" and not _SOURCE.fullmatch(path.name)
