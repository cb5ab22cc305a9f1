"""Unlit triangles that may change every frame."""

from collections.abc import Callable
from typing import TypeVarTuple

import numpy as np

from trainer.body.scenery.shapes import Mesh

Content = TypeVarTuple("Content")

_NONE: Mesh = np.empty((0, 6), np.float32)


class Flat:
    def __init__(self) -> None:
        self.corners = _NONE  # replaced, never changed
        self._content: object = None

    def show(self, build: Callable[[*Content], list[Mesh]], *content: *Content) -> None:
        """Build the content, unless it is showing already."""
        if content != self._content:
            self._content, self.corners = content, np.concatenate([_NONE, *build(*content)])
