"""An attempt as the steps and gaps of a verdict."""

from collections.abc import Iterator

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.attempts import Attempt, Defect, Flaw, Match
from yunhan.engine.lexical.frames import Reading
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.ties import Bond, Rule, Tie
from yunhan.engine.lexical.words import Word
from yunhan.engine.verdict import Gap, GapKind, Mention, Step
from yunhan.kb.kinship import Kinship

_OPPOSING = (Kinship.ANTONYM, Kinship.EXCLUDES, Bond.NEGATES)


def mention(sentence: Sentence, word: Word | None) -> Mention | None:
    if word is None or not word.text:
        return None
    return sentence.mention(sentence.spelling.span(word.start, word.end))


def whole(sentence: Sentence) -> Mention:
    return sentence.mention(sentence.spelling.span(0, len(sentence.spelling.text)))


def steps(
    text: Sentence, hypothesis: Sentence, reading: Reading, attempt: Attempt
) -> tuple[Step, ...]:
    """A step for each content word of the hypothesis, and for each operator that mattered."""
    found: dict[tuple[int, object], Step] = {}
    for match in attempt.matches:
        tie = match.tie
        if wanted := mention(hypothesis, match.wanted) or (whole(hypothesis) if tie.path else None):
            # A word has several steps only if they have different grounds.
            grounds = tie.rule is Rule.CONDITION or tie.path or tie.relation in _OPPOSING
            found.setdefault(
                (match.wanted.start, grounds), _step(match, wanted, mention(text, match.given))
            )
    matched = {start for start, _ in found}
    shown = {
        place for span in {s.hypothesis.span for s in found.values()} for place in range(*span)
    }
    rivals = {d.wanted.start: d.given for d in attempt.defects if d.wanted}
    for word in reading.words:
        wanted = mention(hypothesis, word) if word.content and word.start not in matched else None
        if wanted and wanted.span[0] not in shown:
            given = mention(text, rivals.get(word.start))
            found[word.start, False] = Step(wanted, given, "none", "unmatched", 0.0)
            shown.update(range(*wanted.span))
    return tuple(sorted(found.values(), key=lambda step: step.hypothesis.span))


def _step(match: Match, wanted: Mention, given: Mention | None) -> Step:
    tie = match.tie
    if match.downward and not tie.equivalent:
        tie = Tie(_reversed(tie.relation), Rule.DOWNWARD, tie.path[::-1])
    value = -1.0 if tie.relation in _OPPOSING else 1.0
    return Step(wanted, given, tie.relation.value, tie.rule.value, value, tie.path)


def _reversed(relation: Bond | Kinship) -> Bond | Kinship:
    if isinstance(relation, Kinship):
        return relation.reversed
    return Bond.CONTAINS if relation is Bond.WITHIN else relation


def gaps(
    meanings: Meanings, text: Sentence, hypothesis: Sentence, attempt: Attempt
) -> Iterator[Gap]:
    seen = set()
    for defect in attempt.defects:
        where = mention(hypothesis, defect.wanted) or whole(hypothesis)
        if (where, defect.flaw) not in seen:
            seen.add((where, defect.flaw))
            given = mention(text, defect.given)
            yield Gap(_kind(meanings, defect), where, defect.flaw.value, text=given)


def _kind(meanings: Meanings, defect: Defect) -> GapKind:
    if defect.flaw is Flaw.CONSTRUCTION:
        return GapKind.NOT_UNDERSTOOD
    words = (defect.wanted, defect.given) if defect.flaw is Flaw.WORD and defect.wanted else ()
    unknown = any(_is_common(word) and not meanings.knows(word.text) for word in words if word)
    return GapKind.UNKNOWN_WORD if unknown else GapKind.NOT_STATED


def _is_common(word: Word) -> bool:
    """Whether it is a word that a lexicon ought to have."""
    particular = word.amount or word.pos in (Pos.NAME, Pos.PRONOUN)
    return word.content and bool(word.text) and not particular
