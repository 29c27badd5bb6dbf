"""`Engine.kb`: a knowledge base that can also read files, and try an edit on pairs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from yunhan.engine.limits import check_pair
from yunhan.engine.review.flips import Flip, flips, tally
from yunhan.engine.review.suggestions import Suggestion
from yunhan.engine.verdict import Verdict
from yunhan.kb.curation.conflicts import Conflict, added_conflicts
from yunhan.kb.curation.draft import Draft
from yunhan.kb.curation.journal import Journal
from yunhan.kb.curation.knowledge_base import KnowledgeBase
from yunhan.kb.curation.outcome import Done, Edit
from yunhan.kb.curation.selection import selected
from yunhan.kb.errors import InputError
from yunhan.kb.records import CURATED
from yunhan.loaders.labels import Label
from yunhan.loaders.pairs import BadRow, Pair, PairFormat, read_pairs

if TYPE_CHECKING:
    from yunhan.engine.pipeline import Settings
    from yunhan.loaders.lexicons.lexicon import Written

Pairs: TypeAlias = str | Path | Iterable[Pair | Sequence[str]]
"""A labelled pair file, or rows of a text, a hypothesis and perhaps a gold label."""
Track: TypeAlias = Callable[[Iterable[Any]], Iterable[Any]]
"""Passes items on, and may show progress."""


@dataclass(frozen=True, slots=True)
class DryRun:
    edit: Edit  # as it would be; its change is not in the log
    pairs: int
    flips: tuple[Flip, ...]

    def to_dict(self) -> dict[str, Any]:
        found = [flip.to_dict() for flip in self.flips]
        return {
            "edit": self.edit.to_dict(),
            "pairs": self.pairs,
            **tally(self.flips),
            "flips": found,
        }

    def __str__(self) -> str:
        edit = self.edit
        done = f"would have {edit.summary}" if edit.change else "nothing would change"
        lines = [f"dry run: {done} in {edit.store}", *edit.details(), *map(str, self.flips)]
        if self.pairs:
            counts = ", ".join(f"{count:,} {effect}" for effect, count in tally(self.flips).items())
            lines.append(f"{len(self.flips):,} of {self.pairs:,} verdicts would change: {counts}")
        return "\n".join(lines)


class Curator(KnowledgeBase):
    def __init__(self, settings: "Settings") -> None:
        super().__init__(settings.store)
        self._settings = settings

    def import_file(
        self,
        path: str | Path,
        *,
        format: str | None = None,
        source: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        proofs: bool | None = None,
        author: str | None = None,
        note: str = "",
        track: Track = iter,
    ) -> Edit:
        """Import a lexicon file, all or nothing. `track` can show progress.

        `proofs` allows the file's source in proofs, or keeps it out, whatever its format's default.
        """
        from yunhan.loaders.lexicons.files import LexiconFile
        from yunhan.loaders.lexicons.formats import Entry, read_lexicon
        from yunhan.loaders.lexicons.importing import Importer

        lexicon = read_lexicon(path, format=format, source=source, encoding=encoding, sheet=sheet)
        file = LexiconFile(Path(path))

        def place(conflict: Conflict) -> str:
            rows = (each for each in lexicon.entries() if isinstance(each, Entry))
            return f"{path}, line {next((r.line for r in rows if r.record == conflict.fact), 0)}: "

        def work(journal: Journal) -> Done:
            importer = Importer(journal, file, lexicon)
            importer.run(track(lexicon.entries()), proofs)
            if lexicon.edits:
                self._refuse(added_conflicts(journal), place)
            names = ", ".join(each.name for each in lexicon.sources)
            summary = f"imported {file.path.name} ({lexicon.format}) as {names or CURATED.name}"
            return Done("import", summary, skipped=tuple(importer.skipped.most_common()))

        return self._edit(work, author, note)

    def export(
        self,
        path: str | Path,
        *,
        format: str | None = None,
        sources: Iterable[str] = (),
        everything: bool = False,
    ) -> "Written":
        """Write the curated facts and suppressions, or the named sources, or the whole graph."""
        from yunhan.loaders.lexicons.formats import write_lexicon

        if Path(path).resolve() == Path(self.store.name).resolve():
            raise InputError(f"{path} is the store itself; name another file")
        names = [sources] if isinstance(sources, str) else sources
        return write_lexicon(path, selected(self.store, set(names), everything), format=format)

    def dry_run(
        self,
        edit: Callable[["Curator"], Edit],
        against: Pairs = (),
        *,
        jobs: int = 1,
        track: Track = iter,
    ) -> DryRun:
        """Make an edit on a draft that is never saved, and judge pairs with and without it.

        As in `dry_run(lambda kb: kb.add("心梗", "synonym", "心肌梗死"), against="pairs.csv")`.
        """
        pairs = _pairs(against)
        drafted = replace(self._settings, store=Draft(self.store))
        made = edit(Curator(drafted))
        before, after = (_verdicts(each, pairs, jobs) for each in (self._settings, drafted))
        found = flips(track(zip(pairs, before, after, strict=True))) if made.change else []
        return DryRun(made, len(pairs), tuple(found))

    def suggest(
        self,
        pairs: Pairs,
        *,
        top: int = 100,
        jobs: int = 1,
        track: Track = iter,
    ) -> list[Suggestion]:
        """The facts to add or remove that would do the labelled pairs most good, best first."""
        from yunhan.engine.review.ranking import suggest

        if top < 1:
            raise InputError("ask for at least one suggestion")
        rows = [pair for pair in _pairs(pairs) if pair.label]
        unaided = replace(self._settings, search=None)
        judged = zip(rows, _verdicts(unaided, rows, jobs), strict=True)
        return suggest(self._settings, track(judged), top)


def labelled_pairs(path: str | Path, format: PairFormat) -> Iterator[Pair]:
    for row in read_pairs(path, format, labelled=True):
        try:
            if isinstance(row, BadRow):
                raise InputError(row.error)
            check_pair(row.text, row.hypothesis)
        except InputError as error:
            raise InputError(f"{path}, line {row.line}: {error}") from None
        yield row


def _pairs(given: Pairs) -> list[Pair]:
    rows = labelled_pairs(given, PairFormat()) if isinstance(given, str | Path) else given
    return [_pair(number, row) for number, row in enumerate(rows, 1)]


def _pair(number: int, row: Pair | Sequence[str]) -> Pair:
    if isinstance(row, Pair):
        return row
    if isinstance(row, str | dict) or len(row) not in (2, 3):
        raise InputError(f"pair {number} is not (text, hypothesis) or (text, hypothesis, label)")
    label = row[2] if len(row) == 3 else None
    if label and label not in list(Label):
        raise InputError(f"pair {number} has the label {label!r}; use one of {', '.join(Label)}")
    return Pair(number, row[0], row[1], Label(label) if label else None, {})


def _verdicts(settings: "Settings", pairs: list[Pair], jobs: int) -> Iterator[Verdict]:
    from yunhan.api import Engine  # which imports this module

    engine = Engine.__new__(Engine)
    engine.__setstate__(settings)
    return engine.judge_many(((pair.text, pair.hypothesis) for pair in pairs), jobs=jobs)
