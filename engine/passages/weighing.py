"""One verdict on a claim, from its verdicts against each premise."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.terms import Stop
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.deciding import decide
from yunhan.engine.passages.discourse import Claim
from yunhan.engine.passages.excerpt import Span, mapped_back
from yunhan.engine.passages.figures import figures
from yunhan.engine.passages.grounding import LONGEST, ground
from yunhan.engine.passages.layout import quoted_on
from yunhan.engine.passages.premises import Premise, coverage
from yunhan.engine.passages.reader import Reader
from yunhan.engine.passages.topics import is_named
from yunhan.engine.verdict import Decider, Gap, GapKind, Mention, Verdict
from yunhan.kb.spelling import normalise
from yunhan.loaders.labels import Label

# Characters between two sentences whose pronoun, or missing subject, is taken for the same.
_NEAR, _ADJACENT = 100, 0
_EDGE = 8  # characters at a blind cut, where a negator may have been lost
_LENGTH_COST, _JOINING_COST = 0.0005, 0.1  # in shares of the claim covered
_TRUST = 0.5  # in the evidence having all of a claim's words, each in its place
_DOUBTS = ("number", "negation", "modality", "quantifier", "direction")


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict  # with spans in the source and the answer
    evidence: tuple[Span, ...]


def weigh(
    claim: Claim, judged: Sequence[tuple[Premise, Verdict]], reader: Reader, *, hedged: bool
) -> Finding:
    """Proofs decide. Otherwise the premise that covers the claim best does, whatever it says.

    Taking the most favourable estimate instead would pass more false claims the longer the source.
    `hedged` says that the answer, too, keeps the claim at a distance.
    """
    own = Mention(claim.words.original[slice(*claim.span)], claim.span)
    mapped = [(p, mapped_back(verdict, p.words, claim.words)) for p, verdict in judged]
    results = [(p, _in_context(own, p, verdict, hedged)) for p, verdict in mapped]
    supporting = next(((p, v) for p, v in results if v.proved and v.score > 0), None)
    opposing = [
        (premise, verdict)
        for (premise, verdict), (_, raw) in zip(results, judged, strict=True)
        if verdict.proved
        and verdict.score < 0
        and _differs_once(reader[claim.words.text], premise, raw)
    ]
    if supporting:
        premise, verdict = supporting
        for rival, denial in opposing:
            if _same_subject(premise, rival) and not _apart(claim, premise, rival, reader):
                gap = Gap(
                    GapKind.CONFLICT, own, "conflict", text=_quoted(rival, rival.evidence[-1])
                )
                both = replace(verdict, steps=(*verdict.steps, *denial.steps))
                return Finding(
                    _open(both, gap), tuple(sorted({*premise.evidence, *rival.evidence}))
                )
        return Finding(verdict, premise.evidence)
    wanted = normalise(claim.words.text)
    covers = [coverage(wanted, premise) for premise, _ in results]
    fits = [
        cover
        + premise.copied
        - _LENGTH_COST * len(premise.words.text)
        - _JOINING_COST * premise.joined
        for cover, (premise, _) in zip(covers, results, strict=True)
    ]
    for premise, verdict in opposing:
        if premise.anchored:
            return Finding(verdict, premise.evidence)
    premise, verdict = judged[fits.index(max(fits))]
    verdict = mapped_back(_grounded(claim, premise, verdict, reader), premise.words, claim.words)
    return Finding(
        _in_context(own, premise, verdict, hedged), premise.evidence if max(covers) else ()
    )


def _grounded(claim: Claim, premise: Premise, verdict: Verdict, reader: Reader) -> Verdict:
    """A model's guess, held to the words of the evidence. A formula is left as it is."""
    shares = verdict.probabilities
    if verdict.proved or not shares or Label.NEUTRAL not in shares:
        return verdict
    if len(claim.words.text) > LONGEST or premise.copied:
        return verdict
    wanted, given = reader[claim.words.text], reader[premise.words.text]
    found = ground(wanted, given, verdict, premise.theme, reader.view)
    if found.gaps:
        new = (
            gap for gap in found.gaps if all(gap.hypothesis != g.hypothesis for g in verdict.gaps)
        )
        return decide(replace(verdict, gaps=(*new, *verdict.gaps)), shares, mismatch=True)
    estimated = verdict.decided_by is Decider.ESTIMATE
    doubted = any(gap.reason in _DOUBTS for gap in verdict.gaps)
    if found.complete and estimated and not doubted:
        trusted = {
            k: (1 - _TRUST) * p + _TRUST * (k is Label.ENTAILMENT) for k, p in shares.items()
        }
        gaps = tuple(gap for gap in verdict.gaps if gap.reason not in ("word", "name"))
        unread = Gap(
            GapKind.NOT_UNDERSTOOD, wanted.mention((0, len(wanted.original))), "construction"
        )
        return decide(replace(verdict, gaps=gaps or (unread,)), trusted, mismatch=False)
    return verdict


def _in_context(claim: Mention, premise: Premise, verdict: Verdict, hedged: bool) -> Verdict:
    """The verdict, unless it rests on words that the source does not assert as they were read."""
    if verdict.label not in (Label.ENTAILMENT, Label.CONTRADICTION):
        return verdict
    if premise.hedge and not (hedged and premise.copied):
        hedge = _quoted(premise, premise.hedge)
        return _open(verdict, Gap(GapKind.NOT_STATED, claim, "modality", text=hedge))
    source, start, end = premise.words.original, premise.evidence[0][0], premise.evidence[-1][1]
    quotes = [] if set(claim.word) & set("“「") else quoted_on(source, start, end)
    for left, right in (step.text.span for step in verdict.steps if step.text):
        if any(opening <= left < closing for opening, closing in quotes):
            return _open(verdict, Gap(GapKind.NOT_STATED, claim, "modality"))
        cut_before = start and source[start - 1 : start + 1].isalnum() and left < start + _EDGE
        cut_after = (
            end < len(source) and source[end - 1 : end + 1].isalnum() and right > end - _EDGE
        )
        if verdict.proved and (cut_before or cut_after):
            return _open(verdict, Gap(GapKind.NOT_UNDERSTOOD, claim, "construction"))
    return verdict


def _differs_once(claim: Sentence, premise: Premise, denial: Verdict) -> bool:
    """A sentence that differs in two places is about something else, such as another year."""
    text = normalise(premise.words.text)
    opposed = [step.hypothesis.span for step in denial.steps if step.value < 0]
    settled = [step.hypothesis.span for step in denial.steps if step.value]
    stated = figures(text)
    changed = (
        claim.spelling.span(*figure.span)
        for figure in figures(claim.spelling.text)
        if not any(map(figure.restates, stated))
    )
    opposed += (
        span for span in changed if not any(a < span[1] and span[0] < b for a, b in settled)
    )
    return len(set(opposed)) <= 1 and all(
        term.word in text
        or term.stop is not Stop.NONE
        or term.pos is Pos.ADVERB
        or any(start < term.span[1] and term.span[0] < end for start, end in settled)
        for term in claim.terms
    )


def _same_subject(support: Premise, rival: Premise) -> bool:
    """他生于北京 and, pages later, 他生于上海 need not be about one man."""
    apart = max(
        support.evidence[0][0] - rival.evidence[-1][1],
        rival.evidence[0][0] - support.evidence[-1][1],
    )
    pronoun = support.words.text[0] in wordlists.words("pronouns", "third", "thing")
    return (support.anchored and rival.anchored) or apart <= (_NEAR if pronoun else _ADJACENT)


def _apart(claim: Claim, support: Premise, rival: Premise, reader: Reader) -> bool:
    """Whether a claim that names nothing, such as 体长14厘米, is found under two names."""
    themes = support.theme, rival.theme
    if not all(themes) or themes[0][:2] == themes[1][:2]:
        return False
    # A bracket after the first words glosses a name, which the tagger may not know.
    named = all("(" in theme[:15] or is_named(reader[theme].tokens[:1]) for theme in themes)
    return named and not is_named(reader[claim.words.text].tokens[:2])


def _quoted(premise: Premise, span: Span) -> Mention:
    return Mention(premise.words.original[slice(*span)], span)


def _open(verdict: Verdict, gap: Gap) -> Verdict:
    shares = verdict.probabilities
    undecided = Label.NEUTRAL if not shares or Label.NEUTRAL in shares else Label.NOT_ENTAILMENT
    return replace(
        verdict,
        label=undecided,
        score=0.0,
        gaps=(gap, *verdict.gaps),
        probabilities=shares and {label: float(label is undecided) for label in shares},
    )
