"""Whether two sentences are known to differ, so that no estimate may say entailment."""

from itertools import islice, pairwise

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import amounts, foreign
from yunhan.engine.lexical.amounts import Overlap, Quantity
from yunhan.engine.lexical.attempts import MISMATCHES, Attempt, Defect, Flaw
from yunhan.engine.lexical.frames import Reading
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.signatures import signature_of
from yunhan.engine.lexical.words import Part, Word

_PLAIN = frozenset({Flaw.NUMBER, Flaw.NAME, Flaw.NEGATION})
_SUBTLE = (Flaw.MODALITY, Flaw.OPPOSITE)
_ONE_OF = wordlists.words("constructions", "one_of")
_DENYING_ALL = ("并非", "并不是")
_MOST_COUNTS = 60  # of each sentence that are compared


def mismatched(meanings: Meanings, text: Reading, hypothesis: Reading, attempt: Attempt) -> bool:
    """In a number, name, negation, role or modality, or in what is not Chinese."""
    return (
        _flawed(attempt)
        or _foreign(text, hypothesis, attempt)
        or _denies_less(text, attempt)
        or _owner_for_owned(text, attempt)
        or _only_negated(text, hypothesis)
        or _recast(text, attempt)
        or _another_person(text, attempt)
        or _one_of_them(text, hypothesis, attempt)
        or _unread_figure(text, attempt)
        or _miscounted(meanings, text, hypothesis)
    )


def _flawed(attempt: Attempt) -> bool:
    """A role or a modal is known to differ only between clauses that are otherwise much alike."""
    flaws = [defect.flaw for defect in attempt.defects]
    unmatched = {d.wanted.start for d in attempt.defects if d.wanted and d.flaw not in MISMATCHES}
    if not _PLAIN.isdisjoint(flaws) or flaws.count(Flaw.ROLE) > 1:
        return True
    if Flaw.ROLE in flaws and not unmatched:
        return True
    near = len(unmatched) < 2
    return near and any(d.flaw in _SUBTLE or _says_more(d) for d in attempt.defects)


def _foreign(text: Reading, hypothesis: Reading, attempt: Attempt) -> bool:
    """The weights know only Chinese, and would pass A<B for A>B."""
    if not foreign.has_chinese(hypothesis.words):
        return True
    ours, theirs = ({c for word in each.words for c in word.text} for each in (text, hypothesis))
    if not any(map(str.isalpha, ours ^ theirs)) and any(map(foreign.is_unread, ours - theirs)):
        return True  # only a sign differs: 股价↓5% and 股价5%
    blamed = (word for defect in attempt.defects for word in (defect.given, defect.wanted) if word)
    return any(foreign.is_unread(w.text) for w in blamed if not w.amount) or (
        any(foreign.displaced(hypothesis.words, text.words))
    )


def _says_more(defect: Defect) -> bool:
    """The graph has the hypothesis's noun on the wrong side of the text's, as 小说 is of 书."""
    return defect.flaw is Flaw.DIRECTION and _between_nouns(defect)


def _denies_less(text: Reading, attempt: Attempt) -> bool:
    """All that fails is a word dropped under a negation: 没有马上回家, 在北京没有房子."""
    match attempt.defects:
        case [Defect(Flaw.DIRECTION, _, Word() as given)]:
            frames = (each for frame in text.frames for each in frame.nested() if each.negations)
            return any(given in frame.stated() for frame in frames)
    return False


def _owner_for_owned(text: Reading, attempt: Attempt) -> bool:
    """All that fails is that 张三的老师 is not 张三."""
    match attempt.defects:
        case [Defect(Flaw.WORD, Word(person=True) as wanted, Word(person=True) as given)]:
            phrases = (p for frame in text.frames for p in frame.phrases() if p.head is given)
            return any(p.has_de and wanted.text in [w.text for w in p.modifiers] for p in phrases)
    return False


def _between_nouns(defect: Defect) -> bool:
    return all(word and word.part is Part.NOUN for word in (defect.given, defect.wanted))


def _only_negated(text: Reading, hypothesis: Reading) -> bool:
    """A negation that nothing in the text gives, over the text's own words or a whole clause."""
    if sum(word.part is Part.NEGATOR for word in hypothesis.words) != 1:
        return False
    if any(
        w.part is Part.NEGATOR or w.kind is Kind.ONLY or signature_of(w.text).denies
        for w in text.words
    ):
        return False
    if hypothesis.words[0].text in _DENYING_ALL:
        return True
    stated = {word.text for word in text.words}
    return all(w.text in stated for w in hypothesis.words if w.content and not w.amount)


def _recast(text: Reading, attempt: Attempt) -> bool:
    """Two nouns have changed places, or one is taken from another clause with the same verb."""
    if not 0 < len(attempt.defects) <= 2 or not all(map(_between_nouns, attempt.defects)):
        return False
    pairs = [(d.given, d.wanted) for d in attempt.defects if d.given and d.wanted]
    if {given.text for given, _ in pairs} == {wanted.text for _, wanted in pairs}:
        return len(pairs) == 2
    return all(_in_parallel_clause(text, given, wanted) for given, wanted in pairs)


def _another_person(text: Reading, attempt: Attempt) -> bool:
    """All that fails is a person whom the text mentions, but not in this role."""
    match attempt.defects:
        case [Defect(Flaw.WORD, Word(person=True) as wanted, Word() as given)]:
            named = given.pos is not Pos.PRONOUN or wanted.pos is Pos.PRONOUN
            # In 局长张伟 the two name one person.
            places = [word for word in text.words if word.text == wanted.text]
            apart = all(word.end != given.start and given.end != word.start for word in places)
            return named and bool(places) and apart
    return False


def _one_of_them(text: Reading, hypothesis: Reading, attempt: Attempt) -> bool:
    """红茶和绿茶他选了其中一种 does not say which."""
    ours, theirs = ("".join(word.text for word in each.words) for each in (text, hypothesis))
    if not any(phrase in ours and phrase not in theirs for phrase in _ONE_OF):
        return False
    beside = (pair for pair in pairwise(text.words) if Part.COORDINATOR in [w.part for w in pair])
    listed = {word.text for pair in beside for word in pair}
    return any(defect.wanted and defect.wanted.text in listed for defect in attempt.defects)


def _in_parallel_clause(text: Reading, given: Word, wanted: Word) -> bool:
    """The 笔 of 他买了书，我买了笔, where the hypothesis has it in the place of 书."""
    own = next((frame for frame in text.frames if given in frame.stated()), None)
    others = (frame for frame in text.frames if own and frame is not own and frame.verb == own.verb)
    return any(word.text == wanted.text for frame in others for word in frame.stated())


def _unread_figure(text: Reading, attempt: Attempt) -> bool:
    """The 2 of the hypothesis is only a part of the text's 1/2."""
    unread = [w.text for w in text.words if w.pos is Pos.NUMERAL and not w.amount]
    wanted = (
        (d.wanted.text for d in attempt.defects if d.wanted and d.wanted.amount) if unread else ()
    )
    return any(each[0].isdigit() and each[0] in figure for each in wanted for figure in unread)


def _miscounted(meanings: Meanings, text: Reading, hypothesis: Reading) -> bool:
    """The text counts things of this kind, and never so many: 两支笔 and 三支铅笔."""
    wanted = _counted(hypothesis)
    given = _counted(text) if wanted else []
    for noun, quantity in wanted:
        overlaps = {
            amounts.compare(count, quantity)
            for other, count in given
            if meanings.entails(noun, other) or noun.text.endswith(other.text)
        }
        if overlaps == {Overlap.APART}:
            return True
    return False


def _counted(reading: Reading) -> list[tuple[Word, Quantity]]:
    phrases = (p for frame in reading.frames for each in frame.nested() for p in each.phrases())
    counted = ((p.head, p.quantity) for p in phrases if p.head and p.quantity and not p.article)
    return list(islice(counted, _MOST_COUNTS))
