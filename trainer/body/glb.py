"""Packing and unpacking binary glTF, as far as our own files need."""

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

VERTICES, INDICES = 34962, 34963  # what a buffer view is for

_COMPONENTS = {5121: "uint8", 5123: "uint16", 5126: "float32"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")


class Writer:
    def __init__(self) -> None:
        self._binary = bytearray()
        self._views: list[dict[str, Any]] = []
        self._accessors: list[dict[str, Any]] = []

    def add(self, values: NDArray[Any], target: int | None = None, bounded: bool = False) -> int:
        """Stores a row of `values` for each element, and returns the accessor's index."""
        rows = values.reshape(len(values), -1)
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": rows.nbytes}
        accessor = {
            "bufferView": len(self._views),
            "componentType": next(code for code, name in _COMPONENTS.items() if name == rows.dtype),
            "type": next(name for name, width in _WIDTHS.items() if width == rows.shape[1]),
            "count": len(rows),
        }
        if bounded:
            accessor |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        self._views.append(view | ({"target": target} if target else {}))
        self._accessors.append(accessor)
        self._binary += rows.tobytes() + bytes(-rows.nbytes % 4)
        return len(self._accessors) - 1

    def pack(self, document: dict[str, Any]) -> bytes:
        common = {
            "asset": {"version": "2.0", "generator": "football-trainer"},
            "scene": 0,
            "buffers": [{"byteLength": len(self._binary)}],
            "bufferViews": self._views,
            "accessors": self._accessors,
        }
        text = json.dumps(document | common, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = _CHUNK.pack(len(text), b"JSON") + text + _CHUNK.pack(len(self._binary), b"BIN") + self._binary
        return _HEADER.pack(b"glTF", 2, _HEADER.size + len(body)) + body


class Reader:
    def __init__(self, glb: bytes) -> None:
        length, _ = _CHUNK.unpack_from(glb, _HEADER.size)
        start = _HEADER.size + _CHUNK.size
        self.document: dict[str, Any] = json.loads(glb[start : start + length])
        self._binary = glb[start + length + _CHUNK.size :]

    def meshes(self) -> dict[str, dict[str, NDArray[Any]]]:
        """Each mesh's attributes, by their names."""
        return {
            mesh["name"]: {key: self.values(at) for key, at in mesh["primitives"][0]["attributes"].items()}
            for mesh in self.document["meshes"]
        }

    def values(self, index: int) -> NDArray[Any]:
        """An accessor's elements, one to a row."""
        accessor = self.document["accessors"][index]
        offset = self.document["bufferViews"][accessor["bufferView"]]["byteOffset"]
        count, width = accessor["count"], _WIDTHS[accessor["type"]]
        flat = np.frombuffer(self._binary, _COMPONENTS[accessor["componentType"]], count * width, offset)
        return flat.reshape(count, width)
