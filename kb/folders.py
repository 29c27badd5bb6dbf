"""Where Yunhan keeps things on the user's machine."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The user's own data, which nothing can rebuild."""
    return Path(os.environ.get("YUNHAN_HOME") or platformdirs.user_data_dir("yunhan")).expanduser()


def cache() -> Path:
    """Whatever can be downloaded or built again."""
    folder = os.environ.get("YUNHAN_CACHE") or platformdirs.user_cache_dir("yunhan")
    return Path(folder).expanduser()
