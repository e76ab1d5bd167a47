"""Which of a project's files `rasa train` reads: its domain, its `data/` folder and its config."""

import os
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from dstdict.errors import InputError
from dstdict.platforms.projects.file import File, Node
from dstdict.platforms.projects.project import Project

_DOMAIN_KEYS = ("version", "intents", "entities", "responses", "actions", "forms", "session_config")
_SET_ASIDE = re.compile(
    r"(\w+_)?tests?|train_test_split|results|(.*[\W_])?(backups?|bak|old|copy)([\W_\d].*)?", re.I
)


@dataclass
class Layout:
    root: PurePosixPath = field(default_factory=PurePosixPath)
    domains: list[Node] = field(default_factory=list)
    training_data: list[Node] = field(default_factory=list)
    config: Node | None = None
    unread: list[File] = field(default_factory=list)
    is_data_elsewhere: bool = False  # Training then has to be told where it is.


def layout_of(project: Project) -> Layout:
    files = project.mentioning(("nlu:", "slots:", "intents:", "entities:"), "yaml")
    # A zip may wrap the whole bot in a folder of any name, even `backup`.
    wrapper = PurePosixPath(os.path.commonpath([str(file.name.parent) for file in files] or [""]))
    unread = [file for file in files if _is_set_aside(file.name.relative_to(wrapper))]
    found = [f for f in files if f not in unread and (_has_nlu(f.root) or _is_domain(f))]
    if not found:
        return Layout()
    root = _root(found, project)
    config = project.named(root / "config.yml") or project.named(root / "config.yaml")
    settings = config.root if config and isinstance(config.root.data, dict) else None
    imported = [root / os.path.normpath(n.text) for n in settings["imports"]] if settings else []
    inside = [file for file in found if file.name.is_relative_to(root)]
    domains = _first_of(
        [file for file in inside if _is_domain(file)],
        [root / "domain.yml", root / "domain.yaml", root / "domain", root],
        imported,
    )
    has_data = any(file.name.is_relative_to(root / "data") for file in project.files)
    data = _first_of(
        [f for f in inside if _has_nlu(f.root)], [root / "data" if has_data else root], imported
    )
    unread += [file for file in found if file not in domains and file not in data]
    is_elsewhere = bool(domains and data and not has_data and not imported)
    sections = [file.root["nlu"] for file in data]
    return Layout(root, [file.root for file in domains], sections, settings, unread, is_elsewhere)


def _is_set_aside(name: PurePosixPath) -> bool:
    """True for tests and backups. Within `data/` nothing is, since Rasa reads all of that."""
    folders = name.parts[:-1]
    outside_data = folders[: folders.index("data")] if "data" in folders else folders
    return any(map(_SET_ASIDE.fullmatch, outside_data))


def _root(files: list[File], project: Project) -> PurePosixPath:
    """Return the outermost folder that has a domain or a `data/` folder."""
    roots = set()
    for file in files:
        for place, part in enumerate(file.name.parts):
            if part in ("data", "domain", "domain.yml", "domain.yaml"):
                roots.add(PurePosixPath(*file.name.parts[:place]))
                break
    depth = min((len(root.parts) for root in roots), default=0)
    outermost = sorted(root for root in roots if len(root.parts) == depth)
    if len(outermost) > 1:
        problem = f"holds several Rasa bots: {', '.join(map(str, outermost))}"
        raise InputError(problem, "Name one of those folders.", project.path)
    return outermost[0] if outermost else PurePosixPath()


def _first_of(
    files: list[File], places: list[PurePosixPath], also: list[PurePosixPath]
) -> list[File]:
    """Keep the files in the first of `places` that has any, and those in the imported folders."""
    first = [place for place in places if any(file.name.is_relative_to(place) for file in files)][
        :1
    ]
    return [file for file in files if any(map(file.name.is_relative_to, (*first, *also)))]


def _has_nlu(root: Node) -> bool:
    return "nlu" in root and isinstance(root["nlu"].data, list | None)


def _is_domain(file: File) -> bool:
    """An ontology has `slots` too, but they have no `type`."""
    if not isinstance((root := file.root).data, dict):
        return False
    if not isinstance(root["slots"].data, dict):
        part = (
            root["intents"]
            if "intents" in root or "domain" not in file.name.parts
            else root["entities"]
        )
        return isinstance(part.data, list) and not any("name" in item for item in part)
    slots = [slot for _, slot in root["slots"].items() if "type" in slot]
    is_named = "domain" in (*file.name.parts, file.name.stem)
    is_plain = is_named or any(key in root for key in _DOMAIN_KEYS)
    return any(is_plain or "mappings" in slot for slot in slots)
