"""Where in a premise each character of a claim is found."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tile:
    """A run of characters that both strings have."""

    claim: int
    premise: int
    length: int


def tiles(claim: str, premise: str) -> list[Tile]:
    """The longest shared runs of two characters or more, without overlap, in the claim's order."""
    places: dict[str, list[int]] = {}
    for place in range(len(premise) - 1):
        if premise[place : place + 2].isalnum():
            places.setdefault(premise[place : place + 2], []).append(place)
    lengths: dict[tuple[int, int], int] = {}
    for start in reversed(range(len(claim) - 1)):
        for place in places.get(claim[start : start + 2], ()):
            lengths[start, place] = lengths.get((start + 1, place + 1), 1) + 1
    chosen: list[Tile] = []
    taken: set[int] = set()
    # A run that occurs twice is taken where it is nearest to the longest one.
    centre = max(lengths, key=lengths.__getitem__, default=(0, 0))[1]
    ranked = sorted(lengths.items(), key=lambda run: (-run[1], abs(run[0][1] - centre)))
    for (start, place), length in ranked:
        if taken.isdisjoint(range(start, start + length)):
            taken.update(range(start, start + length))
            chosen.append(Tile(start, place, length))
    return sorted(chosen, key=lambda tile: tile.claim)
