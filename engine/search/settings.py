"""Where to search, and within which limits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from yunhan.kb.errors import InputError
from yunhan.kb.spelling import checked_word

_RANGES = {
    "budget": (0, math.inf),
    "concurrency": (1, 10),
    "timeout": (0.01, 600),
    "retries": (0, 10),
    "expiry_days": (0, math.inf),
    "cache_megabytes": (1, 1_000_000),
}


@dataclass(frozen=True)
class Web:
    """`source` is `wikipedia`, a wiki's api.php, a SearXNG server, or an index file."""

    source: str | Path = "wikipedia"
    helpers: Sequence[str] = ("是", "意味着")  # of formula (5)
    contact: str | None = None  # for the User-Agent; YUNHAN_CONTACT by default
    offline: bool = False  # replay the cache, however old, and send nothing
    budget: int = 5_000  # requests a day, for one engine and all its workers
    concurrency: int = 3  # requests at once to one host, for all the user's processes
    timeout: float = 10.0  # seconds for one reply
    retries: int = 2
    expiry_days: float = 30.0
    cache_megabytes: int = 256

    def __post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            if not least <= getattr(self, name) <= most:
                allowed = f"from {least} to {most:,}" if most < math.inf else f"at least {least}"
                raise InputError(f"the search's {name} must be {allowed}")
        if isinstance(self.helpers, str) or not self.helpers:
            raise InputError("the search's helpers must be a list of words, such as 是 and 意味着")
        object.__setattr__(self, "helpers", tuple(dict.fromkeys(map(checked_word, self.helpers))))
