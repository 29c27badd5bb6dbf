"""A pair file that came as a request's body."""

import io
import zipfile
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from yunhan.engine.limits import check_pair
from yunhan.kb.errors import InputError
from yunhan.loaders.pairs import BadRow, Pair, PairFormat, read_pairs
from yunhan.service.access import MAX_BODY
from yunhan.service.bodies import MAX_PAIRS
from yunhan.service.replies import Refusal

_MAX_UNZIPPED = 10 * MAX_BODY  # a worksheet's XML is mostly markup


def read_upload(content: bytes, format: PairFormat) -> dict[str, Any]:
    _check_unpacked_size(content)
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(content)
        try:
            rows = list(islice(read_pairs(path, format, labelled=True), MAX_PAIRS + 1))
        except InputError as error:
            raise InputError(str(error).replace(str(path), "The file")) from None
    if len(rows) > MAX_PAIRS:
        raise Refusal(413, f"the file has over {MAX_PAIRS:,} rows; use `yunhan eval`", "body")
    pairs, bad_rows = [], []
    for row in rows:
        try:
            pairs.append(_labelled(row))
        except InputError as error:
            bad_rows.append({"line": row.line, "error": str(error)})
    return {"pairs": pairs, "bad_rows": bad_rows}


def _labelled(row: Pair | BadRow) -> dict[str, str]:
    if isinstance(row, BadRow):
        raise InputError(row.error)
    if not row.label:
        raise InputError("the row has no label")
    check_pair(row.text, row.hypothesis)
    return {"text": row.text, "hypothesis": row.hypothesis, "label": row.label.value}


def _check_unpacked_size(content: bytes) -> None:
    """The limit on a body would mean nothing if the body could unpack to any size."""
    if content.startswith(b"\x1f\x8b"):
        raise InputError("the file is gzipped; unpack it first")
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as workbook:
        if sum(part.file_size for part in workbook.infolist()) > _MAX_UNZIPPED:
            raise Refusal(413, "the workbook is too large unpacked; save its sheet as CSV", "body")
