"""A recipe: every package's settings in one file."""

from pydantic import Field

from dstdict.building.settings import BuildSettings
from dstdict.storage.paths import InputPath
from dstdict.storage.schema import Language
from dstdict.tracking.settings import CorpusSettings, TrackerSettings
from dstdict.tuning.settings import Grid
from dstdict.vectors.settings import WholeSpaceSettings


class Recipe(BuildSettings):
    stored_as = "recipe", 1

    version: int = Field(default=1, ge=1)
    ontology: InputPath | None = None
    language: Language | None = None
    corpus: CorpusSettings | None = None
    tracker: TrackerSettings = Field(default_factory=TrackerSettings)
    fit: WholeSpaceSettings = Field(default_factory=WholeSpaceSettings)
    grid: Grid = Field(default_factory=Grid)
    learn: bool = False

    def cut_offs(self) -> tuple[float, ...]:
        """Return the radii or the thresholds that `tune` tries, as the recipe's method needs."""
        return getattr(self.grid, self.cut_off)
