"""What the handlers of one server share."""

from dataclasses import dataclass

from yunhan.api import Engine
from yunhan.service.access import Access
from yunhan.service.queueing import JobQueue, PairQueue


@dataclass(frozen=True, slots=True)
class Service:
    engine: Engine
    access: Access
    pairs: PairQueue
    jobs: JobQueue
