"""The `cache` command."""

import time
from itertools import groupby
from typing import Annotated

from typer import Argument, Option

from dstdict.cli import options
from dstdict.cli.console import note, say, say_json, say_table
from dstdict.errors import InputError, suggest


def cache(
    kinds: Annotated[
        list[str] | None,
        Argument(metavar="[KIND]...", help="Show or clear only these kinds, such as chat."),
    ] = None,
    clear: Annotated[bool, Option("--clear", help="Delete the cached results.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show what the cache holds, or clear it.

    DSTDICT_CACHE names its folder. Past DSTDICT_CACHE_GB, which is 5 unless you set it, the least
    recently used entries are removed.

    Example: dstdict cache --clear trackers
    """
    from dstdict.storage.cache import cache_folder
    from dstdict.storage.cache_limit import entries, remove, size_limit

    folder, limit = cache_folder(), size_limit()
    known = sorted(path.name for path in folder.glob("*/"))
    for kind in kinds or ():
        if kind not in known:
            remedy = suggest(kind, known) if known else "The cache is empty."
            raise InputError(f"the cache has no kind '{kind}'", remedy)
    if clear:
        freed = remove([entry for entry in entries(folder) if not kinds or entry.kind in kinds])
        note(f"Freed {_size(freed)}.")
    held = sorted(entries(folder), key=lambda entry: entry.kind)
    total, rows = sum(entry.size for entry in held), []
    for kind, group in groupby(held, lambda entry: entry.kind):
        if not kinds or kind in kinds:
            sizes, times = zip(*((entry.size, entry.last_used) for entry in group), strict=True)
            day = time.strftime("%Y-%m-%d", time.localtime(max(times)))
            rows.append((kind, len(sizes), sum(sizes), day))
    rows.sort(key=lambda row: -row[2])
    if as_json:
        listed = {k: {"entries": n, "bytes": size, "last_used": day} for k, n, size, day in rows}
        say_json({"folder": str(folder), "bytes": total, "limit": limit, "kinds": listed})
        return
    if rows:
        cells = [(kind, f"{count:,}", _size(size), day) for kind, count, size, day in rows]
        say_table([("kind", "entries", "size", "last used"), *cells], "<>><")
    say(f"{folder} holds {_size(total)}, of at most {_size(limit)}.")


def _size(size: int) -> str:
    unit, scale = ("GB", 1e9) if size >= 1e9 else ("MB", 1e6) if size >= 1e6 else ("kB", 1e3)
    return f"{size / scale:.1f} {unit}"
