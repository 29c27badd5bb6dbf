"""A sentence as frames: connectives, questions, and what one clause lends to the next."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import subjects
from yunhan.engine.lexical.frames import Argument, Frame, Operator, Reading, Slot
from yunhan.engine.lexical.grammar import assign_parts
from yunhan.engine.lexical.phrases import Relative, chunk, is_time
from yunhan.engine.lexical.predicates import HAVE, SPEECH
from yunhan.engine.lexical.roles import read_clause
from yunhan.engine.lexical.words import Part, Word

_ENDS = "。!?;."
_SUPPOSED = ("if", "suppose", "purpose", "except")
_RUNNING_ON = ("necessary", "possible", "future", "reported")
_LONGEST = 120  # words without a comma; reading a clause is quadratic


@dataclass(slots=True)
class _Piece:
    """The words between two commas, or from a connective on."""

    words: list[Word] = field(default_factory=list)
    connectives: list[Operator] = field(default_factory=list)
    end: str = ""
    frames: list[Frame] = field(default_factory=list)

    def joined_by(self, *kinds: str) -> Operator | None:
        return next((each for each in self.connectives if each.kind in kinds), None)


def read(words: list[Word]) -> Reading:
    assign_parts(words)
    reading = Reading(words, [], [])
    sentence: list[_Piece] = []
    setting = _Piece()
    relatives: list[Relative] = []
    sentences = [sentence]
    for piece in _pieces(words):
        row, found = chunk(_unclefted(piece.words))
        relatives += found
        piece.frames = read_clause(row)
        _take_setting(piece, setting)
        if piece.frames[-1].verb or piece.end in _ENDS:
            setting = _Piece()
        else:
            setting = _Piece(
                connectives=[] if piece.frames[:-1] else piece.connectives,
                frames=[piece.frames.pop()],
            )
        if piece.frames:
            _finish(piece)
            sentence.append(piece)
        if piece.end in _ENDS and piece.end:
            sentences.append(sentence := [])
    subjects.supply([[piece.frames for piece in each] for each in sentences])
    for each in sentences:
        reading.frames += _linked(each)
    reading.presupposed = [frame for relative in relatives for frame in _relative(relative)]
    return reading


def _pieces(words: list[Word]) -> Iterator[_Piece]:
    piece = _Piece()
    for word in words:
        if word.part is Part.BREAK or word.text == "?":
            if word.text == "?":
                piece.connectives.append(Operator("question", word))
            piece.end = word.text
            if piece.words or piece.end in _ENDS:
                yield piece
                piece = _Piece()
        elif word.kind == "whether":
            piece.connectives.append(Operator("question", word))
        elif word.part is Part.CONNECTIVE or _resumes(piece, word):
            predicated = any(each.part in (Part.VERB, Part.ADJECTIVE) for each in piece.words)
            if (
                predicated
                and word.text != "的话"
                and not (word.kind == "also" and word.text in "并且而且")
            ):
                piece.end = ","
                yield piece
                piece = _Piece()
            if piece.words and word.kind == "also" and word.text in "并且而且":
                piece.words.append(word)
            else:
                piece.connectives.append(Operator(word.kind, word))
        elif word.kind == "or" and not piece.words:
            piece.connectives.append(Operator("or", word))
        elif word.text == "们" and piece.words:
            piece.words[-1].plural = True
        elif word.kind != "mark":
            piece.words.append(word)
            if len(piece.words) == _LONGEST:
                piece.connectives.append(Operator("unread", word))
                piece.end = ","
                yield piece
                piece = _Piece(connectives=[Operator("unread", word)])
    piece.end = "。"
    yield piece


def _resumes(piece: _Piece, word: Word) -> bool:
    """The 就 of 如果下雨就取消 starts the consequence."""
    return (
        word.text in ("就", "便")
        and bool(piece.joined_by("if", "counterfactual"))
        and bool(piece.words)
    )


def _unclefted(words: list[Word]) -> list[Word]:
    """讲话的是他 is 他讲话, and 他买的是书 is 他买书."""
    if (
        len(words) > 2
        and words[-1].amount
        and words[-2].part is Part.DE
        and words[0].part is Part.VERB
    ):
        return [words[-1], *words[:-2]]  # 报名的不到五十人
    for index in range(1, len(words) - 2):
        if words[index].part is Part.DE and words[index + 1].text in ("是", "就是", "有", "只有"):
            left, right = words[:index], words[index + 1 + (words[index + 1].text != "只有") :]
            verbs = [place for place, word in enumerate(left) if word.part is Part.VERB]
            if verbs and all(word.part is not Part.VERB for word in right):
                has_subject = (
                    verbs[-1] == index - 1
                    and any(
                        word.person or (word.pos in (Pos.NOUN, Pos.NAME) and not is_time(word))
                        for word in left[: verbs[0]]
                        if word.part is Part.NOUN
                    )
                    and all(word.part is not Part.PREPOSITION for word in left)
                )
                return left + right if has_subject else right + left
    return words


def _take_setting(piece: _Piece, setting: _Piece) -> None:
    """A time, a topic or 据说 before a comma belongs to the clause after it."""
    excepted = setting.joined_by("except")
    piece.connectives[:0] = [each for each in setting.connectives if each is not excepted]
    if excepted and setting.frames and piece.frames[0].verb:
        return _except(piece, setting.frames[0])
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
        first.operators[:0] = [operator for operator in lent.operators if operator.kind != "not"]


def _except(piece: _Piece, setting: Frame) -> None:
    """除了他，大家都去了 has it that he did not go, and with 也 or 还 that he did."""
    first = piece.frames[0]
    whole = next((argument for argument in first.arguments if argument.universal), None)
    excepted = next(iter(setting.arguments), None)
    if not whole or not excepted or first.complements:
        return
    for phrase in whole.phrases:
        phrase.modifiers.insert(0, Word("其他", excepted.phrases[0].words[0].start, Pos.ADJECTIVE))
    negations = [operator for operator in first.operators if operator.kind == "not"]
    operators = [o for o in first.operators if o not in negations] + [
        Operator("not", whole.universal)
    ] * (not negations and bool(whole.universal))
    arguments = [replace(excepted, slot=a.slot) if a is whole else a for a in first.arguments]
    piece.frames.append(replace(first, arguments=arguments, operators=operators))


def _finish(piece: _Piece) -> None:
    for frame in piece.frames:
        if not frame.verb:
            frame.verb = HAVE  # a noun on its own says that there is such a thing
            frame.aspects.add("fragment")
    asking = piece.joined_by("question")
    for frame in piece.frames:
        for each in frame.nested():
            free = [
                w
                for a in each.arguments
                if not a.universal
                for p in a.phrases
                for w in p.words
                if w.kind == "which"
            ]
            if free and not any(o.kind == "not" for f in frame.nested() for o in f.operators):
                asking = asking or Operator("question", free[0])
    apart = [each for each in piece.connectives if each.kind in (*_SUPPOSED, "unread", "or")]
    apart += (Operator("like", word) for word in piece.words if word.kind == "like")
    for frame in piece.frames:
        frame.operators[:0] = [asking, *apart] if asking else apart
        frame.links += (each for each in piece.connectives if each.kind in ("because", "so"))
    piece.frames = [
        frame
        for frame in piece.frames
        if frame.predicate or frame.arguments or frame.adverbs or frame.operators
    ]


def _linked(sentence: list[_Piece]) -> list[Frame]:
    """The main frames of one sentence, once each clause is put under what governs it."""
    frames: list[Frame] = []
    conditions: list[Frame] = []
    carried: list[Operator] = []
    governor: Frame | None = None
    previous: _Piece | None = None
    for piece in (piece for piece in sentence if piece.frames):
        first = piece.frames[0]
        contrast = piece.joined_by("but")
        continues = not contrast and "done" not in first.aspects and _subjectless(first)
        if previous:
            _join(previous, piece)
        if (contrast and governor and governor.signature != SPEECH) or (
            governor and governor.signature != SPEECH and not continues
        ):
            governor = None
        if contrast and governor and "opens" not in governor.aspects:
            governor = None
        carried = [
            o
            for o in carried
            if (continues and not first.operators)
            or (o.kind in ("reported", "suppose", "counterfactual") and not contrast)
        ]
        supposed = piece.joined_by("if")
        if conditions and previous and not previous.joined_by("if") and _returns_to_fact(piece):
            conditions = []
        for frame in piece.frames:
            frame.operators[:0] = carried
            if not supposed and not piece.joined_by("counterfactual"):
                frame.conditions = conditions
        if supposed:
            extends = previous is not None and previous.joined_by("if")
            conditions = [*conditions, *piece.frames] if extends else piece.frames
        (governor.complements if governor else frames).extend(piece.frames)
        last = piece.frames[-1]
        if counter := piece.joined_by("counterfactual"):
            carried = [Operator("counterfactual", counter.word)]
        elif any(operator.kind == "counterfactual" for operator in carried):
            carried = [Operator("suppose", carried[0].word)]
        elif all(operator.kind != "not" for operator in last.operators):
            carried = [
                o
                for o in last.operators
                if o.kind in _RUNNING_ON or o.word.text in ("否则", "不然")
            ]
        governor = governor or _governor(last)
        previous = piece
    return frames


def _returns_to_fact(piece: _Piece) -> bool:
    """After a consequence, 而他今天发烧了 is no longer under the condition."""
    first = piece.frames[0]
    turns = piece.joined_by("but") or any(each.word.text == "而" for each in piece.connectives)
    settled = any(word.text in ("已经", "已", "果然", "确实") for word in piece.words)
    return bool(turns or settled) and not any(o.kind == "future" for o in first.operators)


def _subjectless(frame: Frame) -> bool:
    subject = frame.find(Slot.SUBJECT)
    return not subject or subject.inherited


def _governor(frame: Frame) -> Frame | None:
    """The verb of speech or of wishing whose reach may go on past the comma."""
    for each in frame.nested():
        if each.signature == SPEECH:
            if not each.complements and not each.find(Slot.OBJECT):
                each.aspects.add("opens")
            return (
                each
                if each.complements or "opens" in each.aspects or each.verb in ("告诉", "通知")
                else None
            )
        if each.signature == "oo" and (each.complements or not each.find(Slot.OBJECT)):
            return each
    return None


def _join(previous: _Piece, piece: _Piece) -> None:
    """Mark both clauses of a cause or a choice, whichever of them has the connective."""
    for one, other, kind, partner in (
        (previous, piece, "because", "so"),
        (piece, previous, "so", "because"),
    ):
        if (link := one.joined_by(kind)) and not other.joined_by(partner):
            for frame in other.frames:
                frame.links.append(Operator(partner, link.word))
    if (choice := piece.joined_by("or")) and not previous.joined_by("or"):
        for frame in previous.frames:
            frame.operators.insert(0, choice)
    if only_if := next((w for w in piece.words if w.text in ("才", "才能")), None):
        if any(word.text in ("只有", "唯有") for word in previous.words):
            for frame in (*previous.frames, *piece.frames):
                frame.operators.insert(0, Operator("suppose", only_if))


def _relative(relative: Relative) -> list[Frame]:
    """喝可乐的他们 takes it for granted that 他们喝可乐."""
    phrase = relative.phrase
    general = phrase.quantifier and phrase.quantifier.kind == "all"
    if (
        not phrase.head
        or general
        or any(word.kind in ("whether", "which", "if") for word in relative.words)
    ):
        return []
    rest = [word for word in phrase.modifiers if word not in relative.words]
    noun = replace(phrase, modifiers=rest, words=[*rest, phrase.head])
    frames = [
        frame
        for frame in read_clause(chunk([replace(w, negated=False) for w in relative.words])[0])
        if frame.verb
    ]
    for frame in frames:
        frame.aspects.add("relative")
        agent = frame.find(Slot.SUBJECT)
        if "passive" in frame.aspects or (agent and not frame.find(Slot.OBJECT)):
            frame.arguments.append(Argument([noun], Slot.OBJECT, preverbal=True))
        else:
            frame.arguments.append(
                Argument([noun], Slot.TOPIC if agent else Slot.SUBJECT, preverbal=True)
            )
    phrase.relatives += frames
    return frames
