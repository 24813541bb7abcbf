"""Pictures that a notebook shows."""

from __future__ import annotations

import pathlib
import tempfile
import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from ._types import File
from .config import Config, ConfigLike
from .errors import NavkilnWarning


@dataclass(frozen=True)
class Picture:
    """A PNG image."""

    png: bytes = field(repr=False)

    def _repr_png_(self) -> bytes:
        return self.png


class Drawable(ABC):
    """What can be written to a file, and shows itself in a notebook."""

    __slots__ = ()

    @abstractmethod
    def export(self, file: File, config: ConfigLike = None) -> None:
        """Writes it in the format of the file's extension, such as .png, .svg, .glb or .obj."""

    def picture(self, size: int = 800, **look: Any) -> Picture:
        """Draws it. `look` takes the keys of `writer.png`, such as `view="oblique"`."""
        with tempfile.TemporaryDirectory() as folder:
            file = pathlib.Path(folder, "picture.png")
            self.export(file, Config({"writer.use": "png", "writer.png": {"size": size, **look}}))
            return Picture(file.read_bytes())

    def _repr_png_(self) -> bytes | None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", NavkilnWarning)
            return self.picture().png
