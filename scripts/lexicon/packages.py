"""The pinned packages that hold the sources, fetched once into the cache."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from yunhan.kb.downloads import download_conda_package
from yunhan.kb.errors import DownloadError
from yunhan.kb.folders import build_once, cache

_NLTK_FILE = "linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2"
_NLTK_SHA256 = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
_NLTK_SIZE = 495_905_255
_CORPORA = "lib/nltk_data/corpora"
_WANTED = ("wordnet/", "omw-1.4/cow/", "extended_omw/wikt/wn-wikt-cmn.tab")
_REQUIREMENTS = Path(__file__).with_name("requirements.txt")


def corpora() -> Path:
    """NLTK's `corpora` folder, with only the corpora that the lexicon reads."""
    return build_once(_folder("nltk", _NLTK_SHA256), _fetch_nltk) / _CORPORA


def pypi() -> Path:
    """A folder in which every archive of requirements.txt is unpacked."""
    pins = hashlib.sha256(_REQUIREMENTS.read_bytes()).hexdigest()
    return build_once(_folder("pypi", pins), _fetch_pypi)


def _folder(name: str, sha256: str) -> Path:
    return cache() / "lexicon-sources" / f"{name}-{sha256[:12]}"


def _fetch_nltk(folder: Path) -> None:
    archive = download_conda_package(_NLTK_FILE, _NLTK_SHA256, _NLTK_SIZE, folder)
    # Unpacked whole, the package takes gigabytes.
    wanted = tuple(f"{_CORPORA}/{name}" for name in _WANTED)
    with tarfile.open(archive) as tar:
        members = (member for member in tar if member.name.startswith(wanted))
        tar.extractall(folder, members, filter="data")
    archive.unlink()


def _fetch_pypi(folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--require-hashes"]
    if subprocess.run([*command, "-r", str(_REQUIREMENTS), "-d", str(folder)]).returncode:
        raise DownloadError("pip could not fetch the pinned packages; see its message above")
    for wheel in sorted(folder.glob("*.whl")):
        shutil.unpack_archive(wheel, folder, "zip")
    for sdist in sorted(folder.glob("*.tar.gz")):
        shutil.unpack_archive(sdist, folder, filter="data")
