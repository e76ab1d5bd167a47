"""Reviewing a dictionary, and comparing two."""

from collections.abc import Callable
from pathlib import Path

from dstdict.errors import InputError
from dstdict.model.decisions import Edit
from dstdict.model.dictionary import Dictionary, Status
from dstdict.model.differences import Difference, compare
from dstdict.review import sheet
from dstdict.review.store import Store
from dstdict.storage.files import StrPath


def diff(
    old: Dictionary | StrPath, new: Dictionary | StrPath, *, suggested: bool = False
) -> Difference:
    """The accepted entries and the values that were added, removed and moved."""
    before, after = (d if isinstance(d, Dictionary) else Dictionary.load(d) for d in (old, new))
    statuses: list[Status] = ["accepted", "suggested"] if suggested else ["accepted"]
    return compare(before, after, statuses)


def write_sheet(dictionary: Path, path: Path, force: bool) -> int:
    return sheet.write_sheet(Dictionary.load(dictionary), path, force)


def apply_sheet(dictionary: Path, path: Path) -> list[Edit]:
    """All of the sheet's decisions or, if a row cannot be read, none."""
    return Store(dictionary).change(lambda draft: sheet.apply_sheet(draft, path)).draft.edits


def serve(
    dictionary: Path, port: int, vectors: str | None, announce: Callable[[str], None]
) -> None:
    store = Store(dictionary)
    store.current()  # a file that cannot be read is refused before anything is served
    # Here, so that `diff` and the sheet start without NumPy.
    from dstdict.api.recipe import Recipe
    from dstdict.api.source import read_source
    from dstdict.review import desk, server
    from dstdict.vectors.embedders import is_hub_name

    def settings() -> Recipe:
        used = store.current().dictionary.built_with.settings.get("vectors")
        if used and not vectors and not is_hub_name(str(used)):
            problem = f"the picture needs the vectors that built this dictionary, {used}"
            raise InputError(problem, "Start `dstdict review` with --vectors and their path.")
        return read_source(dictionary, None, {"vectors": vectors}).recipe

    server.serve(desk.Desk(store, settings), port, announce)
