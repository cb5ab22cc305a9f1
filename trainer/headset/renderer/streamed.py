"""Vertices that may change every frame, and go to OpenGL only when they have."""

import moderngl
import numpy as np
from numpy.typing import NDArray


class Streamed:
    def __init__(self, program: moderngl.Program, layout: str, *attributes: str) -> None:
        self._buffer = program.ctx.buffer(reserve=24, dynamic=True)
        self._array = program.ctx.vertex_array(program, [(self._buffer, layout, *attributes)])
        self._rows: NDArray[np.float32] | None = None

    def holding(self, rows: NDArray[np.float32]) -> moderngl.VertexArray:
        if rows is not self._rows:
            self._rows = rows
            self._buffer.orphan(rows.nbytes)
            self._buffer.write(rows)
        return self._array
