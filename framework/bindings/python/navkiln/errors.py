"""What navkiln raises, and how it warns."""

from __future__ import annotations

import os
import sys
import traceback
import warnings
from collections.abc import Iterable

_PACKAGE = os.path.dirname(__file__) + os.sep


class Error(Exception):
    """Bad input. The message says where and what, and its second line how to mend it."""


class PluginError(Error):
    """A plugin failed, or broke its stage's contract. Python's own exception is the cause."""


class Cancelled(Error):
    """The caller asked for the work to stop."""


class NotALevel(Error):
    """A file that was given as a level is a finished mesh, which `import_mesh` takes."""


class DamagedTiles(Error):
    """Some tiles of a .navkiln file are damaged."""


class OverEditBudget(Error):
    """A list of edits takes more work than its budget."""


class OverMemoryLimit(Error):
    """A planner's preparation does not fit in the memory that it was allowed."""


class OverStreamBudget(Error):
    """A stream's index, its anchors or one query need more than its whole budget."""


class NavkilnWarning(UserWarning):
    """Something that the user should know, but that stops nothing."""


def _warn(messages: Iterable[str]) -> None:
    """Warns of each, at the user's own line."""
    for message in messages:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE):
            level, frame = level + 1, frame.f_back
        warnings.warn(message, NavkilnWarning, stacklevel=level)


def _describe(exception: BaseException) -> tuple[str, str]:
    """A line about what a stage raised, and its traceback from the stage's own code on."""
    frames = exception.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(_PACKAGE):
        frames = frames.tb_next
    if isinstance(exception, Error):
        summary = str(exception)
    else:
        summary = f"{type(exception).__name__}: {exception}".splitlines()[0].removesuffix(": ")
    if frames and not isinstance(exception, Error):
        code = frames.tb_frame.f_code
        place = [at for at in traceback.extract_tb(frames) if at.filename == code.co_filename][-1]
        summary += f" ({os.path.basename(place.filename)}:{place.lineno})"
    whole = "".join(traceback.format_exception(type(exception), exception, frames)).rstrip()
    return _printable(summary), _printable(whole)


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()
