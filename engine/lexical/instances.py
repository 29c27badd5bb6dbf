"""What a rule about a kind says of one member: 所有员工都要体检，小王是员工."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.lexical.attempts import Attempt, combined
from yunhan.engine.lexical.force import Force, force, is_named
from yunhan.engine.lexical.frames import BE, Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.scope import Statement, state
from yunhan.engine.lexical.ties import Bond, Rule, Tie
from yunhan.engine.lexical.words import Word

_ANYONE = wordlists.words("pronouns", "anyone")
Prove = Callable[[Statement], Attempt]


def is_rule(fact: Statement) -> bool:
    """Whether it speaks of all of a kind, or of none but them."""
    subject = fact.frame.find(Slot.SUBJECT)
    if not subject or subject.inherited or len(subject.phrases) > 1:
        return False
    phrase = subject.phrases[0]
    if not (subject.only or subject.universal or phrase.quantifier or subject.negated):
        return False
    if not phrase.head or phrase.count or is_named(phrase):
        return False
    return bool(subject.only and fact.positive) or force(fact, subject, phrase) is Force.ALL


def applied(
    rules: Iterable[Statement], claim: Statement, prove: Prove
) -> Iterator[tuple[Statement, Attempt]]:
    """Each rule as it holds of the claim's subject, with the grounds for that."""
    member = claim.frame.find(Slot.SUBJECT)
    if not member or not member.preverbal or len(member.phrases) > 1 or not member.content:
        return
    if member.phrases[0].count or member.phrases[0].quantified not in (Kind.NONE, Kind.THIS):
        return
    for rule in rules:
        if not (kind := rule.frame.find(Slot.SUBJECT)):
            continue
        tests = _tests(member, kind.phrases[0])
        if kind.only:
            denials = filter(None, (test.denied() for test in tests))
            proof = next(filter(None, map(prove, denials)), None)
            result = rule.denied()
        else:
            proof, result = combined(map(prove, tests)), rule
        if proof and result and (named := _as_in_text(member, proof)):
            arguments = [named if a is kind else a for a in rule.frame.arguments]
            frame = replace(rule.frame, arguments=arguments)
            yield replace(result, frame=frame, denial=False), _grounds(proof, kind)


def _tests(member: Argument, kind: Phrase) -> list[Statement]:
    """What a member must be or do: 迟到的人 asks only that someone 迟到."""
    subject = Argument(member.phrases, Slot.SUBJECT, preverbal=True)
    described = {word.start for frame in kind.relatives for word in frame.stated()}
    plain = all(word.start in described for word in kind.modifiers)
    if kind.head and kind.head.text in _ANYONE and kind.relatives and plain and member.personal:
        doing = [frame for frame in kind.relatives if frame.arguments[-1].slot is Slot.SUBJECT]
        if len(doing) == len(kind.relatives):
            return [state(replace(f, arguments=[*f.arguments[:-1], subject])) for f in doing]
    return [state(Frame(BE, None, [subject, Argument([replace(kind, quantifier=None)])]))]


def _as_in_text(member: Argument, proof: Attempt) -> Argument | None:
    """The member in the text's own words, which the steps will cite."""
    sources = {match.wanted: match.given for match in proof.matches}
    words = [word for each in member.content if (word := sources.get(each))]
    if len(words) < len(member.content):
        return None
    return Argument([Phrase(words[-1], words[:-1], words=words)], Slot.SUBJECT, preverbal=True)


def _grounds(proof: Attempt, kind: Argument) -> Attempt:
    phrase = kind.phrases[0]
    marker: Word = kind.only or phrase.quantifier or kind.universal or phrase.words[0]
    path = tuple(fact for match in proof.matches for fact in match.tie.path)
    return Attempt().match(marker, marker, Tie(Bond.FOLLOWS, Rule.CONDITION, path))
