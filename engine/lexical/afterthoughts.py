"""Words that take back, or cast doubt on, what was just said."""

from yunhan.engine import wordlists
from yunhan.engine.lexical.frames import BE, Operator, Slot
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.pieces import Piece
from yunhan.engine.lexical.signatures import Signature
from yunhan.engine.lexical.words import Part, Word

_CORRECTIONS = wordlists.words("afterthoughts", "correction")
_DENIALS = tuple(wordlists.words("afterthoughts", "denial"))
_DENIAL_ENDS = frozenset(denial[-1] for denial in _DENIALS)
_RETRACTIONS = wordlists.words("afterthoughts", "retraction")
_EXCEPTIONS = wordlists.words("afterthoughts", "exception")
_POINTING = wordlists.words("afterthoughts", "pointing")
_PARTICLES = "哦噢啊呃嗯哈才的了啦呢,。!…\ufe0f"
_GUESSES = (Kind.POSSIBLE, Kind.REPORTED)


def revise(earlier: list[Piece], piece: Piece) -> None:
    """`earlier` are the pieces of this sentence so far, or else those of the last one."""
    if not piece.words or not (earlier or piece.words[-1].text[-1] in _DENIAL_ENDS):
        return
    spelling = "".join([word.text for word in piece.words])
    if is_correction(spelling):
        _unassert(earlier[-1:], piece.words[0])
    elif spelling.endswith(_DENIALS):
        denied = _before_denial(piece.words, spelling)
        if any(word.part is Part.VERB for word in denied):  # 他偷了钱是假的
            _unassert([piece], piece.words[-1])
            piece.relatives.clear()
        elif not denied or any(word.text[0] in _POINTING for word in denied[:1]):
            _unassert(earlier[-1:], piece.words[-1])
    elif word := _retraction(piece):
        _unassert(earlier[-1:], word)
    elif word := _exception(piece) or _attribution(piece):
        _unassert(earlier, word)


def _unassert(pieces: list[Piece], word: Word) -> None:
    for piece in pieces:
        for frame in piece.frames:
            frame.operators.insert(0, Operator(Kind.UNASSERTED, word))


def _before_denial(words: list[Word], spelling: str) -> list[Word]:
    start = words[-1].end - max(len(each) for each in _DENIALS if spelling.endswith(each))
    return [word for word in words if word.end <= start]


def is_correction(clause: str) -> bool:
    """The 不对 of 他去了北京，不对，是上海."""
    return clause.strip(_PARTICLES).removeprefix("我") in _CORRECTIONS


def _retraction(piece: Piece) -> Word | None:
    """The 谣言 of 他辞职了，这是谣言."""
    frame = piece.frames[0]
    if frame.verb != BE or frame.negations or not (value := frame.find(Slot.OBJECT)):
        return None
    return next((word for word in value.content if word.text in _RETRACTIONS), None)


def _exception(piece: Piece) -> Word | None:
    """大家都来了，小王除外."""
    last = piece.words[-1]
    trailing = piece.final and piece.joined_by(Kind.EXCEPT) and not piece.frames[0].verb
    return last if trailing or last.text in _EXCEPTIONS else None


def _attribution(piece: Piece) -> Word | None:
    """A sentence that ends in 我猜, 他说 or 也许."""
    frame, last = piece.frames[-1], piece.words[-1]
    if not piece.final or len(piece.frames) > 1:
        return None
    if frame.signature is Signature.SPEECH and frame.predicate is last:
        return None if frame.operators or frame.find(Slot.OBJECT) else last
    return next((o.word for o in frame.operators if o.kind in _GUESSES and not frame.verb), None)
