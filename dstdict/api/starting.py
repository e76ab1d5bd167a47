"""The files that a new project starts from."""

import json
from collections.abc import Sequence
from pathlib import Path

from dstdict.api.json_schemas import json_schema
from dstdict.api.recipe import Recipe
from dstdict.attributes.settings import AttributeRecipe
from dstdict.model.ontology import Ontology
from dstdict.storage.files import StrPath, files_in, read_bytes, writing
from dstdict.storage.overwriting import Kind, guard_output, opening_with, refusal
from dstdict.storage.schema import Schema

_PACKAGE = Path(__file__).parent.parent
_SHIPPED = ("ontologies", "recipes", "examples")
_SCHEMAS: dict[str, type[Schema]] = {
    "ontology": Ontology,
    "recipe": Recipe,
    "attribute-recipe": AttributeRecipe,
}


def init(folder: StrPath = ".", *, examples: bool = False, force: bool = False) -> list[Path]:
    """Write a starter ontology and recipe, and the JSON Schemas that editors complete them from.

    `examples` adds the shipped ontologies, recipes and example bot. Only `force` replaces a file.
    """
    contents = _contents(_PACKAGE / "starter", ["."])
    if examples:
        # A wheel carries them inside the package, and a checkout beside it.
        root = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
        contents |= _contents(root, _SHIPPED)
    files = {Path(folder, name): content for name, content in contents.items()}
    for path, content in files.items():
        if path.exists() and read_bytes(path) != content and not force:
            raise refusal("is there already", path)
    for name, schema in _SCHEMAS.items():
        text = json.dumps(json_schema(schema), indent=1) + "\n"
        files[path := Path(folder, "schemas", f"{name}.schema.json")] = text.encode()
        is_ours = opening_with(rb'\A\{\n "\$schema".*\n "title": "%s"' % schema.__name__.encode())
        guard_output(path, Kind("schema that `init` wrote", is_ours), force)
    for path, content in files.items():
        with writing(path) as file:
            file.write(content)
    return list(files)


def _contents(root: Path, folders: Sequence[str]) -> dict[Path, bytes]:
    return {p.relative_to(root): p.read_bytes() for p in files_in(root / f for f in folders)}
