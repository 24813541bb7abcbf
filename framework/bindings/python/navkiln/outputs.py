"""What a file may not be written over, beyond the sources that a mesh knows of."""

import pathlib

from ._types import File
from .errors import Error

_KINDS = {".toml": "a config", ".navkiln": "a mesh"}


def refuse_to_replace(file: File, *suffixes: str) -> None:
    path = pathlib.Path(file)
    if path.suffix in suffixes and path.is_file():
        raise Error(
            f"{path}: cannot write the file: it would replace {_KINDS[path.suffix]}\n"
            "choose another name for the output, or delete the file first"
        )
