"""A pair file that came as a request's body."""

import io
import zipfile
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from yunhan.kb.errors import InputError
from yunhan.loaders.pairs import BadRow, PairFormat, read_pairs
from yunhan.rows import checked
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
    for row in map(checked, rows):
        if isinstance(row, BadRow):
            bad_rows.append({"line": row.line, "error": row.error})
        elif not row.label:
            bad_rows.append({"line": row.line, "error": "the row has no label"})
        else:
            pairs.append({"text": row.text, "hypothesis": row.hypothesis, "label": row.label.value})
    return {"pairs": pairs, "bad_rows": bad_rows}


def _check_unpacked_size(content: bytes) -> None:
    """The limit on a body would mean nothing if the body could unpack to any size."""
    if content.startswith(b"\x1f\x8b"):
        raise InputError("the file is gzipped; unpack it first")
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as workbook:
        if sum(part.file_size for part in workbook.infolist()) > _MAX_UNZIPPED:
            raise Refusal(413, "the workbook is too large unpacked; save its sheet as CSV", "body")
