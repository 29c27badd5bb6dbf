"""A sentence as frames: each piece is read as a clause, with the setting that precedes it."""

from collections.abc import Iterator
from itertools import takewhile

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import afterthoughts, exceptions, subjects
from yunhan.engine.lexical.correlatives import UNLESS
from yunhan.engine.lexical.frames import HAVE, Frame, Operator, Reading, Slot
from yunhan.engine.lexical.grammar import VERB_WORDS, assign_parts
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.linking import linked
from yunhan.engine.lexical.phrases import Relative, chunk, is_time
from yunhan.engine.lexical.pieces import LONGEST, Piece, cut_pieces, with_tag_questions
from yunhan.engine.lexical.presuppositions import presupposed
from yunhan.engine.lexical.roles import read_clause
from yunhan.engine.lexical.words import Part, Word

_CLEFT_VERBS = wordlists.words("constructions", "cleft_verbs")
_SUPPOSED = (Kind.IF, Kind.SUPPOSE, Kind.PURPOSE, Kind.EXCEPT)


def read(words: list[Word]) -> Reading:
    assign_parts(words)
    words = with_tag_questions(words)
    reading = Reading(words, [], [])
    sentence: list[Piece] = []
    setting = Piece()
    relatives: list[Relative] = []
    sentences = [sentence]
    for piece in cut_pieces(words):
        row, piece.relatives = chunk(_unclefted(piece.words))
        piece.frames = read_clause(row)
        afterthoughts.revise(sentence or next(iter(sentences[-2:-1]), []), piece)
        relatives += piece.relatives
        _take_setting(piece, setting)
        if piece.frames[-1].verb or piece.final or piece.frames[-1].size() > LONGEST:
            setting = Piece()
        else:
            setting = Piece(
                connectives=[] if piece.frames[:-1] else piece.connectives,
                frames=[piece.frames.pop()],
            )
        if piece.frames:
            _finish(piece)
            sentence.append(piece)
        if piece.final:
            sentences.append(sentence := [])
    subjects.supply([[piece.frames for piece in each] for each in sentences])
    for each in sentences:
        reading.frames += linked(each)
    reading.presupposed = presupposed(reading.frames, relatives)
    return reading


def _unclefted(words: list[Word]) -> list[Word]:
    """讲话的是他 is 他讲话, and 他买的是书 is 他买书."""
    counted = len(words) > 2 and words[-1].amount and words[-2].part is Part.DE
    if counted and words[0].part is Part.VERB:
        return [words[-1], *words[:-2]]  # 报名的不到五十人
    for index in range(1, len(words) - 2):
        if words[index].part is Part.DE and words[index + 1].text in _CLEFT_VERBS:
            left, right = words[:index], words[index + 1 + (words[index + 1].text != "只有") :]
            if _has_verb(left) and not _has_verb(right):
                return left + right if _lacks_object(left) else right + left
    return words


def _has_verb(words: list[Word]) -> bool:
    return any(word.part is Part.VERB for word in words)


def _lacks_object(words: list[Word]) -> bool:
    """Whether these are a subject and its verb, as 他买 is."""
    if words[-1].part is not Part.VERB or any(word.part is Part.PREPOSITION for word in words):
        return False
    nouns = (w for w in takewhile(lambda w: w.part is not Part.VERB, words) if w.part is Part.NOUN)
    return any(w.person or (w.pos in (Pos.NOUN, Pos.NAME) and not is_time(w)) for w in nouns)


def _take_setting(piece: Piece, setting: Piece) -> None:
    """A time, a topic or 据说 before a comma belongs to the clause after it."""
    excepted = setting.joined_by(Kind.EXCEPT)
    piece.connectives[:0] = [each for each in setting.connectives if each is not excepted]
    if excepted and setting.frames and piece.frames[0].verb:
        exceptions.read(piece, setting.frames[0], excepted)
        return
    for lent in setting.frames:
        first = piece.frames[0]
        for argument in lent.arguments:
            if argument.slot is Slot.OBJECT:
                argument.slot = (
                    Slot.TOPIC if first.find(Slot.SUBJECT) or not first.verb else Slot.SUBJECT
                )
        first.arguments[:0] = lent.arguments
        first.adverbs[:0] = lent.adverbs
        # A 不 or 没有 on its own answers a question; it does not negate what follows.
        first.operators[:0] = [
            operator for operator in lent.operators if operator.kind is not Kind.NOT
        ]


def _finish(piece: Piece) -> None:
    for frame in piece.frames:
        if not frame.verb:
            frame.verb = HAVE  # a noun on its own says that there is such a thing
            frame.aspects.add(Aspect.FRAGMENT)
    asking = piece.joined_by(Kind.QUESTION) or next(_open_questions(piece.frames), None)
    apart = [each for each in piece.connectives if each.kind in (*_SUPPOSED, Kind.UNREAD, Kind.OR)]
    apart += (Operator(Kind.LIKE, word) for word in piece.words if word.kind is Kind.LIKE)
    if not _of_people(piece.frames[0]):
        apart += (
            Operator(Kind.SUPPOSE, word)
            for word in piece.words
            if word.text == "才能" and not word.content
        )
    apart += _unmarked_doubt(piece.words)
    if (condition := piece.joined_by(Kind.IF)) and condition.word.text == UNLESS:
        simple = len(piece.frames) == 1
        apart.append(Operator(Kind.NOT if simple else Kind.UNREAD, condition.word))
    for frame in piece.frames:
        frame.operators[:0] = [asking, *apart] if asking else apart
        frame.links += (each for each in piece.connectives if each.kind in (Kind.BECAUSE, Kind.SO))
    piece.frames = [
        f for f in piece.frames if f.predicate or f.arguments or f.adverbs or f.operators
    ]


def _of_people(frame: Frame) -> bool:
    """只有会员才能进 says who can. 只有努力才能成功 states a condition."""
    subject = frame.find(Slot.SUBJECT)
    return bool(subject and subject.only and subject.personal)


def _unmarked_doubt(words: list[Word]) -> Iterator[Operator]:
    """The guess in a final 吧, and the condition in 明天下雨比赛就取消."""
    if words and words[-1].text == "吧":
        yield Operator(Kind.POSSIBLE, words[-1])
    then = next((word for word in words if word.text == "就"), None)
    if then and not any(word.kind in (Kind.DONE, Kind.EVER) for word in words):
        verbs = [word for word in words if word.part is Part.VERB]
        if (
            verbs
            and verbs[0].start < then.start < verbs[-1].start
            and verbs[0].text not in VERB_WORDS
        ):
            yield Operator(Kind.SUPPOSE, then)


def _open_questions(frames: list[Frame]) -> Iterator[Operator]:
    """什么 and 谁 ask, unless a negation or 都 makes them mean "any"."""
    for frame in frames:
        if any(each.negations for each in frame.nested()):
            continue
        free = (a for each in frame.nested() for a in each.arguments if not a.universal)
        for phrase in (phrase for argument in free for phrase in argument.phrases):
            yield from (Operator(Kind.QUESTION, w) for w in phrase.words if w.kind is Kind.WHICH)
