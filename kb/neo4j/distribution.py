"""Neo4j's jars, and the Java that runs them."""

import hashlib
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from yunhan.kb import folders
from yunhan.kb.errors import StoreError

_LOCK = Path(__file__).parents[1] / "data/neo4j/jars.lock"
_OLDEST_JAVA = 17


def java_command() -> list[str]:
    """The start of a command line that runs one of Neo4j's main classes."""
    return [find_java(), "-cp", str(_jars() / "*"), "-Dfile.encoding=UTF-8"]


def find_java() -> str:
    home = os.environ.get("JAVA_HOME")
    repair = "install Java 17 or 21, and put it on PATH or set JAVA_HOME"
    java = shutil.which("java", path=Path(home, "bin") if home else None)
    if not java:
        raise StoreError(f"there is no java {f'in {home}' if home else 'on PATH'}; {repair}")
    banner = subprocess.run([java, "-version"], capture_output=True, check=False).stderr
    version = re.search(rb'version "(\d+)', banner)
    if not version or int(version[1]) < _OLDEST_JAVA:
        raise StoreError(f"{java} is not Java {_OLDEST_JAVA} or later; {repair}")
    return java


def _jars() -> Path:
    name = f"neo4j-{hashlib.sha256(_LOCK.read_bytes()).hexdigest()[:12]}"
    return folders.build_once(folders.cache().absolute() / name, _fetch)


def _fetch(folder: Path) -> None:
    from jgo.constants import MAVEN_CENTRAL_URL

    from yunhan.kb.downloads import download, progress_bar

    repository = (os.environ.get("YUNHAN_MAVEN_MIRROR") or MAVEN_CENTRAL_URL).rstrip("/")
    pins = [line.split() for line in _LOCK.read_text("utf-8").splitlines()]
    with progress_bar("Neo4j", sum(int(size) for _, size, _ in pins)) as advance:

        def fetch(pin: list[str]) -> None:
            sha256, _, path = pin
            download(f"{repository}/{path}", sha256, folder / Path(path).name, advance)

        with ThreadPoolExecutor(6) as pool:
            list(pool.map(fetch, pins))
