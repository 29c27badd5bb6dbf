"""Result rows as JSON Lines, CSV, TSV or xlsx."""

import csv
import json
import math
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Protocol

from yunhan.kb.errors import InputError, YunhanError
from yunhan.loaders import json_rows

_TABLES = (".csv", ".tsv", ".xlsx")
FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# UTF-8 cannot hold a lone surrogate, and many programs end a line at the other three.
_ESCAPED_IN_JSON = re.compile("[\ud800-\udfff\x85\u2028\u2029]")

_JSON = json.JSONEncoder(ensure_ascii=False, allow_nan=False)

WriteRow = Callable[[Mapping[str, object] | str], None]
"""Takes a row, or for JSON Lines also a row that `json_line` has written."""


def is_table(path: str | Path) -> bool:
    """Whether this output has columns, and so wants flat rows that share their keys."""
    return Path(path).suffix.lower() in _TABLES


def open_output(
    path: Path, *, source: str | Path | None, keep: int = 0
) -> AbstractContextManager[WriteRow]:
    """Check the destination now, and give a function that writes one row.

    An existing file stays as it is until the first row, or a successful end without any. Then it
    is cut to `keep` bytes, which hold a table's header if any. However the block ends, the rows
    written are kept. The first row's keys are a table's columns.
    """
    if not is_table(path) and path.suffix.lower() not in json_rows.SUFFIXES:
        raise InputError(
            f"Cannot tell the format of {path}. End it in .jsonl, .csv, .tsv or .xlsx."
        )
    check_destination(path, source)
    return _writing(path, keep)


def check_destination(path: Path, source: str | Path | None) -> None:
    if source is not None and _is_source(path, source):
        raise InputError(f"{path} is the input file. Write the results to another.")
    try:
        _probe(path)
    except OSError as error:
        raise InputError(_cannot_write(path, error)) from error


def json_line(value: object) -> str:
    """Strict JSON on one line, with Chinese left readable."""
    try:
        line = _JSON.encode(value)
    except ValueError:
        return json_line(json.loads(json.dumps(value), parse_constant=lambda _: None))
    return _ESCAPED_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def _is_source(path: Path, source: str | Path) -> bool:
    # A file that is absent, or a standard input with no descriptor, is nothing to overwrite.
    with suppress(OSError, ValueError):
        read = os.fstat(sys.stdin.fileno()) if str(source) == "-" else Path(source).stat()
        return os.path.samestat(read, path.stat())
    return False


def _probe(path: Path) -> None:
    """Meet a missing folder or a file locked by Excel before the work, and change nothing."""
    if not path.exists():
        path.touch()
        path.resolve().unlink()
    elif not path.is_fifo():
        with path.open("ab") as file:
            _lock(file)


def _lock(file: IO[Any]) -> None:
    """Keep two runs out of one file. Windows and some network file systems have no such lock."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                file.close()
                raise InputError(f"Another run is writing {file.name}. End it first.") from None


def _open_text(path: Path, keep: int) -> IO[str]:
    """Each line reaches the file as it is written, so a killed run loses none."""
    file = path.open("a", buffering=1, encoding="utf-8", newline="")
    if path.is_file():
        _lock(file)
        file.truncate(keep)
    return file


def _cannot_write(path: Path, error: OSError) -> str:
    return (
        f"Cannot write {path}: {error.strerror}. Check its folder, and close it in other programs."
    )


@contextmanager
def _writing(path: Path, keep: int) -> Iterator[WriteRow]:
    output: _JsonLines | _Table | None = None

    def opened() -> _JsonLines | _Table:
        nonlocal output
        output = output or (_Table if is_table(path) else _JsonLines)(path, keep)
        return output

    def write(row: Mapping[str, object] | str) -> None:
        with _explained(path):
            opened().write(row)

    try:
        yield write
        with _explained(path):
            opened()
    finally:
        with _explained(path):
            if output:
                output.close()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise YunhanError(_cannot_write(path, error)) from error


class _JsonLines:
    def __init__(self, path: Path, keep: int) -> None:
        self._file = _open_text(path, keep)

    def write(self, row: Mapping[str, object] | str) -> None:
        self._file.write(f"{row if isinstance(row, str) else json_line(dict(row))}\n")

    def close(self) -> None:
        self._file.close()


class _Grid(Protocol):
    def append(self, values: Sequence[object]) -> None: ...

    def close(self) -> None: ...


class _Table:
    def __init__(self, path: Path, keep: int) -> None:
        self._columns: list[str] = []
        self._headed = keep > 0
        workbook = path.suffix.lower() == ".xlsx"
        self._grid: _Grid = _Workbook(path) if workbook else _Delimited(path, keep)

    def write(self, row: Mapping[str, object] | str) -> None:
        if isinstance(row, str):
            raise TypeError("a table takes cells, not a line of JSON")
        self._columns = self._columns or list(row)
        if not self._headed:
            self._headed = True
            self._grid.append([_flat(column) for column in self._columns])
        self._grid.append([_flat(row.get(column)) for column in self._columns])

    def close(self) -> None:
        self._grid.close()


class _Workbook:
    def __init__(self, path: Path) -> None:
        from yunhan.loaders.xlsx import WorkbookWriter

        self._writer = WorkbookWriter(path)

    def append(self, values: Sequence[object]) -> None:
        with _uninterrupted():
            self._writer.append(values)

    def close(self) -> None:
        with _uninterrupted():
            self._writer.close()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the step ends: openpyxl cannot save after being interrupted."""
    pressed: list[int] = []
    holding = threading.current_thread() is threading.main_thread()
    if holding:
        previous = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        if holding:
            signal.signal(signal.SIGINT, previous)
        if pressed:
            signal.raise_signal(signal.SIGINT)


class _Delimited:
    def __init__(self, path: Path, keep: int) -> None:
        self._file = _open_text(path, keep)
        if not keep:
            self._file.write("\ufeff")  # or Excel reads the file in the system's code page
        self._writer = csv.writer(
            self._file, "excel-tab" if path.suffix.lower() == ".tsv" else "excel"
        )

    def append(self, values: Sequence[object]) -> None:
        self._writer.writerow(
            f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value
            for value in values
        )

    def close(self) -> None:
        self._file.close()


def _flat(value: object) -> object:
    match value:
        case str():
            return _SURROGATE.sub("\ufffd", value)
        case float() if not math.isfinite(value):
            return None
        case None | int() | float():
            return value
    return json_line(value)
