"""Large files that are fetched once, checked against a pinned hash, and kept in the cache."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import requests
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from yunhan.kb.errors import DownloadError


def download(url: str, sha256: str, target: Path, advance: Callable[[int], object]) -> None:
    """Write `url` to `target`, reporting bytes as they arrive."""
    name = url.rpartition("/")[2]
    digest = hashlib.sha256()
    try:
        with requests.get(url, stream=True, timeout=(15, 180)) as reply, target.open("wb") as file:
            reply.raise_for_status()
            for chunk in reply.iter_content(1 << 18):
                digest.update(chunk)
                advance(file.write(chunk))
    except requests.RequestException as error:
        cause = type(error).__name__ if error.response is None else error.response.status_code
        raise DownloadError(
            f"could not download {name} ({cause}); check the network and run again"
        ) from error
    if digest.hexdigest() != sha256:
        raise DownloadError(f"{name} does not match its pinned checksum; run again")


@contextmanager
def progress_bar(title: str, size: int) -> Iterator[Callable[[int], None]]:
    """Show a download on standard error, and yield the function that advances it."""
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with Progress(*columns, console=Console(stderr=True)) as progress:
        task = progress.add_task(f"Downloading {title}", total=size)
        yield lambda count: progress.advance(task, count)


def download_conda_package(file: str, sha256: str, size: int, folder: Path) -> Path:
    """Fetch a conda-forge package, such as `noarch/name-1.0-0.conda`, into `folder`."""
    from rattler import Channel

    archive = folder / Path(file).name
    name = archive.name.rsplit("-", 2)[0]  # with its version and build, the bar would not fit
    with progress_bar(name, size) as advance:
        download(f"{Channel('conda-forge').base_url}{file}", sha256, archive, advance)
    return archive


def unpack_conda_package(file: str, sha256: str, size: int, folder: Path) -> None:
    from rattler.package_streaming import extract

    extract(archive := download_conda_package(file, sha256, size, folder), folder)
    archive.unlink()
