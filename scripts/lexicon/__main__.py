"""Rebuild kb/data/lexicon from its pinned sources."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from scripts.lexicon import build, packages
from yunhan.kb.errors import YunhanError

_FOLDER = Path(__file__).parents[2] / "kb" / "data" / "lexicon"
_OPENCC = "1.4.2"  # its tables decide how words are spelt


def main() -> int:
    parser = argparse.ArgumentParser("python -m scripts.lexicon", description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare byte for byte; write nothing")
    check = parser.parse_args().check
    try:
        if version("opencc") != _OPENCC:
            raise YunhanError(
                f"the build is pinned to one OpenCC; run pip install opencc=={_OPENCC}"
            )
        tables = build.tables(packages.corpora(), packages.pypi())
    except YunhanError as error:
        print(error, file=sys.stderr)
        return 2
    differs = False
    for name, content in tables.items():
        file = _FOLDER / name
        same = file.exists() and file.read_bytes() == content
        differs |= not same
        if not (same or check):
            _FOLDER.mkdir(exist_ok=True)
            file.write_bytes(content)
        rows = content.count(b"\n") - 1
        state = "same" if same else "differs" if check else "written"
        print(f"{name}: {state}, {rows:,} rows, {len(content):,} bytes")
    return int(check and differs)


if __name__ == "__main__":
    sys.exit(main())
