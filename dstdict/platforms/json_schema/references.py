"""Following `$ref` within the files that were named. Nothing else is opened or fetched."""

import posixpath
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from dstdict.platforms.projects.file import File, Node
from dstdict.platforms.projects.project import Project
from dstdict.storage.parsing import Location


class References:
    def __init__(self, project: Project) -> None:
        self._files = {file.name: file for file in project.files}
        self._labels: dict[File, dict[str, Node]] = {}
        self.tool_schemas: set[int] = set()  # ids of data; within each, `#` means that schema
        self.skipped: dict[str, None] = {}

    def target(self, schema: Node) -> Node | None:
        """Return what the schema's `$ref` stands for. One that is not followed is recorded."""
        if "$ref" not in schema or not isinstance(ref := schema["$ref"].data, str):
            return None
        address, _, fragment = map(unquote, ref.partition("#"))
        bases = self._elsewhere(schema.file, address) if address else self._around(schema)
        for base in bases:
            if fragment[:1] in ("", "/"):
                found = _pointed_at(base, fragment)
            else:
                found = self._labelled(base.file).get(f"#{fragment}")
            if found is not None:
                return found
        why = "a $ref to nothing" if bases else "a remote $ref, which is never fetched"
        if not bases and ":" not in address:
            why = "a $ref to another file: name the folder that has both"
        self.skipped[f"{ref} ({why})"] = None
        return None

    def _around(self, schema: Node) -> list[Node]:
        """List what `#` may mean here, nearest first."""
        bases = [node := schema.file.root]
        for step in schema.location:
            node = node.at((step,))
            is_resource = "$id" in node and isinstance(node["$id"].data, str)
            if is_resource or id(node.data) in self.tool_schemas:
                bases.append(node)
        return bases[::-1]

    def _elsewhere(self, file: File, address: str) -> list[Node]:
        name = PurePosixPath(posixpath.normpath(file.name.parent / address))
        if (other := self._files.get(name)) and other.syntax in ("json", "yaml"):
            return [other.root]
        return [*filter(None, [self._labelled(file).get(address)])]

    def _labelled(self, file: File) -> dict[str, Node]:
        """Index a file's schemas by their `$id` and `$anchor`."""
        if file not in self._labels:
            labels = self._labels[file] = {}
            for location, data in _mappings(file):
                for key, prefix in (("$id", ""), ("$anchor", "#")):
                    if isinstance(label := data.get(key), str):
                        labels.setdefault(prefix + label.rstrip("#"), Node(file, location, data))
        return self._labels[file]


def _pointed_at(node: Node, pointer: str) -> Node | None:
    for escaped in pointer.split("/")[1:]:
        step = escaped.replace("~1", "/").replace("~0", "~")
        if step in node:
            node = node[step]
        elif isinstance(node.data, list) and step in map(str, range(len(node.data))):
            node = node.at((int(step),))
        else:
            return None
    return node


def _mappings(file: File) -> Iterator[tuple[Location, dict[str, Any]]]:
    pending: list[tuple[Location, Any]] = [((), file.root.data)]
    while pending:
        location, data = pending.pop()
        if isinstance(data, dict):
            yield location, data
        if isinstance(data, dict | list):
            parts = data.items() if isinstance(data, dict) else enumerate(data)
            pending += [((*location, k), v) for k, v in parts if isinstance(v, dict | list)]
