"""The colours and the frame that all our plots share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from dstdict.storage.files import writing
from dstdict.storage.overwriting import Kind, opening_with

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK, ACCENT = "#30475e", "#c8452d"
FIGURE = Kind("earlier plot", opening_with(rb"Matplotlib"))  # Every format names its maker.


@contextmanager
def drawing(path: Path, inches: tuple[float, float]) -> Iterator["Axes"]:
    """Yield axes to draw on, and then save the plot in the format that the extension names."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=inches, dpi=150, layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    yield axes
    with writing(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower())
