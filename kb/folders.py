"""Where Yunhan keeps things on the user's machine, and how they get there whole."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from yunhan.kb.errors import YunhanError


def home() -> Path:
    """The user's own data, which nothing can rebuild."""
    return Path(os.environ.get("YUNHAN_HOME") or platformdirs.user_data_dir("yunhan")).expanduser()


def cache() -> Path:
    """Whatever can be downloaded or built again."""
    folder = os.environ.get("YUNHAN_CACHE") or platformdirs.user_cache_dir("yunhan")
    return Path(folder).expanduser()


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A file to write, which then takes the place of `target`. A kill leaves the old or the new."""
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    partial.unlink(missing_ok=True)
    try:
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def build_once(target: Path, build: Callable[[Path], None]) -> Path:
    """The folder `target`, which `build` fills on first use.

    The folder appears whole or not at all, however many processes ask and whenever one dies.
    """
    if not target.exists():
        from filelock import FileLock

        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.exists():
                partial = Path(f"{target}.partial")
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                build(partial)
                partial.rename(target)
    return target


@contextmanager
def reading(built: Path) -> Iterator[Path]:
    """For loading what `build_once` made, which a cleaner or a bad disk may since have damaged."""
    try:
        yield built
    except (OSError, ValueError, EOFError) as error:
        raise YunhanError(f"{built} is damaged ({error}); delete it, and it is rebuilt") from error
