"""Times every feature through each interface on each store. docs/speed.md gives the method."""

from benchmarks.speed.inputs import unrepeated

__all__ = ["unrepeated"]
