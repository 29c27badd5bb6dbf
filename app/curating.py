"""`Engine.kb`: a knowledge base that can also read files, and try an edit on pairs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from yunhan.engine.batching import batches
from yunhan.engine.distribution import judge_batches
from yunhan.engine.pipeline import Pipeline, Settings
from yunhan.engine.renderings import whole
from yunhan.engine.review.dry_run import DryRun
from yunhan.engine.review.flips import flips
from yunhan.engine.review.labelled import Pairs, listed_pairs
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
from yunhan.loaders.lexicons.lexicon import Entry, Written
from yunhan.loaders.pairs import Pair

Track: TypeAlias = Callable[[Iterable[Any]], Iterable[Any]]
"""Passes items on, and may show progress."""


class Curator(KnowledgeBase):
    """`KnowledgeBase` has the edits and their history. These calls also need files or a model."""

    def __init__(self, settings: Settings) -> None:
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
        from yunhan.loaders.lexicons.formats import read_lexicon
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
    ) -> Written:
        """Write the curated facts and suppressions, or the named sources, or the whole graph."""
        from yunhan.loaders.lexicons.exporting import write_lexicon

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
        pairs = listed_pairs(against)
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
        rows = [pair for pair in listed_pairs(pairs) if pair.label]
        unaided = replace(self._settings, search=None)
        judged = zip(rows, _verdicts(unaided, rows, jobs), strict=True)
        return suggest(self._settings, track(judged), top)


def _verdicts(settings: Settings, pairs: list[Pair], jobs: int) -> Iterator[Verdict]:
    work = batches((pair.text, pair.hypothesis) for pair in pairs)
    for _, reply in judge_batches(Pipeline(settings), work, list, whole, jobs, None):
        yield from reply.results
