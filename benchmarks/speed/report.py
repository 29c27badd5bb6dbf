"""What a run has measured, as tables and as JSON."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path

from benchmarks.speed.measuring import Cost
from benchmarks.speed.targets import Target
from benchmarks.tables import print_table

_COLUMNS = (
    *("Feature", "Interface", "Store", "Size", "Time", "Growth", "CPU time", "MB"),
    *("Time ÷ first row's", "A second", "÷ peer's"),
)


@dataclass(frozen=True, slots=True)
class Timing:
    feature: str
    size: int
    unit: str
    cost: Cost
    peer_rate: float | None


@dataclass
class Report:
    timings: list[Timing] = field(default_factory=list)
    reached: dict[Target, float] = field(default_factory=dict)
    _printed: int = 0

    def add(
        self, feature: str, size: int, unit: str, *costs: Cost, peer: float | None = None
    ) -> None:
        """The smaller size comes first."""
        self.timings += (Timing(feature, size, unit, cost, peer) for cost in costs)

    def costs(self, feature: str, interface: str, store: str = "embedded") -> list[Cost]:
        """From the smaller size to the larger."""
        wanted = feature, interface, store
        return [each.cost for each in self.timings if _way(each) == wanted]

    def new_timings(self) -> list[Timing]:
        return self.timings[self._printed :]

    def print_new_timings(self) -> None:
        """A row for each way to a feature. Columns with one figure are for the larger size."""
        features: dict[str, dict[tuple, list[Timing]]] = defaultdict(lambda: defaultdict(list))
        for timing in self.new_timings():
            features[timing.feature][_way(timing)].append(timing)
        self._printed = len(self.timings)
        rows = [
            _row(timings, next(iter(ways.values()))[-1])
            for ways in features.values()
            for timings in ways.values()
        ]
        if rows:
            used = [index for index in range(len(_COLUMNS)) if any(row[index] for row in rows)]
            print_table([_COLUMNS[i] for i in used], ([row[i] for i in used] for row in rows))

    def print_targets(self, *, full_size: bool, every: bool) -> None:
        def outcome(target: Target) -> tuple[str, str]:
            if (value := self.reached.get(target)) is None:
                return "", "not run"
            met = "met" if target.met_by(value) else "**missed**"
            return target.form.format(value), met if full_size else "scaled"

        rows = (
            (target.measure, target.wanted, *outcome(target))
            for target in Target
            if every or target in self.reached
        )
        print_table(("Measure", "Target", "Measured", "Outcome"), rows)

    def save(self, path: Path, scale: float) -> None:
        targets = {
            target.name.lower(): {"measure": target.measure, "target": target.wanted}
            | {"measured": value, "met": target.met_by(value) if scale == 1 else None}
            for target, value in self.reached.items()
        }
        saved = {"scale": scale, "timings": list(map(asdict, self.timings)), "targets": targets}
        path.write_text(json.dumps(saved, ensure_ascii=False, indent=1), "utf-8")


def _way(timing: Timing) -> tuple[str, str, str]:
    return timing.feature, timing.cost.interface, timing.cost.store


def _row(timings: list[Timing], baseline: Timing) -> tuple[str, ...]:
    small, large = timings[0], timings[-1]
    seconds = large.cost.seconds
    growth = f"{seconds / small.cost.seconds:.1f}x for {large.size / small.size:.3g}x"
    rate = large.size / seconds
    return (
        *_way(large),
        " → ".join(f"{each.size:,}" for each in timings) + f" {large.unit}",
        " → ".join(_duration(each.cost.seconds) for each in timings),
        "" if small is large else growth,
        _duration(large.cost.cpu_seconds),
        f"{large.cost.megabytes:,.0f}",
        "" if large is baseline else _ratio(seconds / baseline.cost.seconds),
        f"{rate:,.0f}" if large.unit in ("pairs", "rows") else "",
        _ratio(rate / large.peer_rate) if large.peer_rate else "",
    )


def _duration(seconds: float) -> str:
    if seconds < 0.1:
        return f"{1000 * seconds:.1f} ms"
    return f"{seconds:,.{2 if seconds < 10 else 1}f} s"


def _ratio(ratio: float) -> str:
    return f"{ratio:,.{2 if ratio < 10 else 1 if ratio < 100 else 0}f}x"
