"""Where to search, and within which limits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from yunhan.engine.parameters import check_range
from yunhan.kb.errors import InputError
from yunhan.kb.spelling import checked_word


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
        check_range(self, 0, math.inf, "budget", "expiry_days")
        check_range(self, 1, 10, "concurrency")
        check_range(self, 0.01, 600, "timeout")
        check_range(self, 0, 10, "retries")
        check_range(self, 1, 1_000_000, "cache_megabytes")
        if isinstance(self.helpers, str) or not self.helpers:
            raise InputError("the search's helpers must be a list of words, such as 是 and 意味着")
        object.__setattr__(self, "helpers", tuple(dict.fromkeys(map(checked_word, self.helpers))))
