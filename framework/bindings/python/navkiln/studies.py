"""Studies, and the conformance suites."""

from __future__ import annotations

import csv
import io
import json
import math
import os
import pathlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import _navkiln

from ._types import File
from .config import Config, ConfigLike, plain
from .errors import _warn
from .stages.declaring import definition_of
from .stages.files import file_of

Rows: TypeAlias = list[dict[str, Any]]

_TEXT_COLUMNS = {"level", "variant", "status", "reason", "caveats", "hash", "name", "kind"}


class Results(Rows):
    """A row for each level and variant, as in results.csv. `pandas.DataFrame(results)` takes it.

    It prints as the ranked tables and the findings. What was not measured is NaN.
    """

    folder: pathlib.Path
    """Holds report.html, the figures and the record."""
    details: dict[str, Any]
    """The content of results.json."""

    def __init__(self, folder: pathlib.Path, text: str) -> None:
        super().__init__(_rows_of(_read(folder / "results.csv")))
        self.folder = folder
        self.details = json.loads((folder / "results.json").read_bytes())
        self._text = text
        # They are read now, since the next study in that folder replaces them.
        self._per_query = _read(folder / "per-query.csv")
        self._per_edit = _read(folder / "per-edit.csv")

    @property
    def findings(self) -> list[str]:
        """What the report concludes."""
        return list(self.details.get("findings", []))

    @cached_property
    def per_query(self) -> Rows:
        """A row for each level, variant and query, or for each agent of a crowd."""
        return _rows_of(self._per_query)

    @cached_property
    def per_edit(self) -> Rows:
        """A row for each level, variant and edit. Empty without edits."""
        return _rows_of(self._per_edit)

    def __repr__(self) -> str:
        return self._text

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._text)


class Tuned(NamedTuple):
    """What a search for a config has found."""

    config: pathlib.Path | None
    """The file of the best. None if no trial meets the constraints."""
    variant: str
    """The best, or the nearest to the constraints."""
    summary: str
    trials: Results


def compare(
    study: File | Mapping[str, Any],
    folder: File,
    *,
    threads: int = 0,
    retry_failed: bool = False,
    progress: Callable[[int, int, str], object] | None = None,
) -> Results:
    """Runs a study, as `navkiln compare` does, and writes its report.

    Args:
        study: A file, or a dict with such a file's keys. A variant may name a class with `@stage`,
            if that has a file of its own, since each run is a new process.
        folder: Keeps each finished run, so a study goes on where Ctrl-C stopped it.
        threads: For each bake. 0 leaves that to the study.
        retry_failed: Does the runs again that have failed before.
        progress: Is called with the runs done and in all, and the name of the next.
    """
    return _run(study, folder, False, threads, retry_failed, progress)[0]


def tune(
    study: File | Mapping[str, Any],
    folder: File,
    *,
    threads: int = 0,
    retry_failed: bool = False,
    progress: Callable[[int, int, str], object] | None = None,
) -> Tuned:
    """Searches the keys of a study's [tune], as `navkiln tune` does. The rest is as `compare`."""
    trials, text = _run(study, folder, True, threads, retry_failed, progress)
    found = json.loads(text)
    config = found["config"] and trials.folder / "tuned.toml"
    return Tuned(config, found["variant"], found["summary"], trials)


def _run(
    study: File | Mapping[str, Any],
    folder: File,
    tunes: bool,
    threads: int,
    retry_failed: bool,
    progress: Callable[[int, int, str], object] | None,
) -> tuple[Results, str]:
    given = plain(study, file_of) if isinstance(study, Mapping) else os.fspath(study)
    finished = _navkiln.compare(given, folder, tunes, threads, retry_failed, progress)
    _warn(finished["warnings"])
    return Results(pathlib.Path(folder).absolute(), finished["text"]), finished["tuned"]


def _read(file: pathlib.Path) -> str:
    return file.read_bytes().decode() if file.exists() else ""


def _rows_of(table: str) -> Rows:
    rows = csv.DictReader(io.StringIO(table, newline=""))
    return [{_text(key): _cell(key, cell) for key, cell in row.items()} for row in rows]


def _cell(column: str, cell: str) -> Any:
    if column in _TEXT_COLUMNS:
        return _text(cell)
    if not cell:
        return math.nan
    try:
        return json.loads(cell)
    except ValueError:
        return _text(cell)


def _text(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    is_guarded = cell.startswith("'") and cell[1:].lstrip(" ").startswith(tuple("=+-@"))
    return cell[1:] if is_guarded else cell


@dataclass(frozen=True)
class Conformance:
    """How a plugin has fared in its stage's suite. It is true if every check holds."""

    plugin: str
    checks: list[tuple[str, str]]
    """Each check, with its fault, which is empty if it holds."""

    @property
    def failures(self) -> list[tuple[str, str]]:
        """The checks that do not hold."""
        return [(check, fault) for check, fault in self.checks if fault]

    def __bool__(self) -> bool:
        return not self.failures

    def __repr__(self) -> str:
        if self:
            return f"{self.plugin} passed all {len(self.checks)} checks"
        lines = [f"FAIL  {check}: {fault}" for check, fault in self.failures]
        return "\n".join(
            [*lines, f"{self.plugin} failed {len(lines)} of {len(self.checks)} checks"]
        )


def check_plugin(
    plugin: type | File,
    config: ConfigLike = None,
    *,
    samples: Sequence[File] = (),
    failures: File | None = None,
) -> Conformance:
    """Runs the conformance suite of a plugin's stage, as `navkiln plugins test` does.

    Args:
        plugin: A class with `@stage`, a file, or "STAGE/NAME".
        config: Has the plugin's parameters.
        samples: For a reader: files in its format.
        failures: A folder that gets what shows each failure.
    """
    whole = Config(config, stages=[plugin] if isinstance(plugin, type) else [])
    if isinstance(plugin, type):
        plugin = f"{definition_of(plugin).stage}/{definition_of(plugin).name}"
    label, checks, warnings = _navkiln.check_plugin(plugin, whole._native, list(samples), failures)
    _warn(warnings)
    return Conformance(label, checks)
