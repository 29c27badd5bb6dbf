"""One clause as frames: who does what to whom, with 把, 被, topics and chains of verbs."""

from dataclasses import dataclass, field, replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Dependency, Pos
from yunhan.engine.lexical import quantities
from yunhan.engine.lexical.amounts import Quantity
from yunhan.engine.lexical.frames import Argument, Frame, Operator, Slot
from yunhan.engine.lexical.grammar import AFTER_VERBS, SIGNATURES
from yunhan.engine.lexical.predicates import BE, HAVE, meaning, settle
from yunhan.engine.lexical.words import Part, Word

_PREDICATES = (Part.VERB, Part.ADJECTIVE)
_MODALS = wordlists.kinds("modals")
_BOUNDS = wordlists.words("bounds", "at_least", "at_most", "about", "nearly")
_LIFELONG = wordlists.words("time_words", "life")
_SLOTS = {slot.value: slot for slot in Slot}
_DEEPEST = 12  # verbs in one chain


@dataclass(slots=True)
class _Clause:
    """A clause being read from left to right. `next` gathers what precedes its next predicate."""

    row: list[Word | Argument]
    roots: list[Frame] = field(default_factory=list)
    chain: list[Frame] = field(default_factory=list)
    next: Frame = field(default_factory=lambda: Frame("", None))
    preposition: Word | None = None
    only: Word | None = None
    bound: Word | None = None
    joiner: Word | None = None
    last_predicate: int = -1

    def read(self) -> None:
        for index, item in enumerate(self.row):
            if isinstance(item, Word) and item.part in _PREDICATES:
                self.last_predicate = index
        for index, item in enumerate(self.row):
            if isinstance(item, Argument):
                self._argument(item, index)
            elif item.part in _PREDICATES:
                self._predicate(item, index)
            else:
                self._word(item, index)

    def _gathering(self) -> bool:
        """Whether something already waits for the next predicate."""
        waiting = self.next
        return not self.chain or bool(waiting.operators or waiting.arguments or waiting.adverbs)

    def _word(self, word: Word, index: int) -> None:
        before = self.row[index - 1] if index else None
        more = index < self.last_predicate or not self.chain
        frame = self.next if more else self.chain[-1]
        match word.part:
            case Part.NEGATOR:
                # 没没 and 不是不是 are a stammer, not a double negation.
                if any(
                    o.word.text == word.text or o.word.text[0] == word.text[0] == "没"
                    for o in frame.operators
                ):
                    frame.operators.insert(0, Operator("unread", word))
                frame.operators.append(Operator("not", word))
                frame.aspects.add(word.kind)
                if not more or (index == len(self.row) - 1 and len(self.row) > 1 and self.chain):
                    if (
                        not isinstance(before, Word)
                        or before.part is not Part.VERB
                        or index == len(self.row) - 1
                    ):
                        frame.operators.insert(0, Operator("unread", word))
                if word.kind == "modal":
                    frame.operators.append(Operator(_MODALS[word.text], word))
            case Part.MODAL | Part.ADVERB | Part.FILLER if (
                word.text in _BOUNDS and self._counts_later(index)
            ):
                self.bound = word
            case Part.MODAL:
                frame.operators.append(Operator(word.kind, word))
            case Part.ADVERB:
                word.negated = _negations(frame) > 0
                frame.adverbs.append(word)
            case Part.DEGREE:
                frame.degree = word
            case Part.PREPOSITION:
                self.preposition = word
                if word.kind == "agent":
                    frame.aspects |= {"passive", "agentive"} if word.text == "由" else {"passive"}
            case Part.LOCALISER if isinstance(before, Argument) and word.kind == "at":
                if (
                    not before.marked
                    and before.slot is not Slot.TIME
                    and not before.phrases[0].count
                ):
                    before.slot, before.marked = Slot.PLACE, True
            case Part.LOCALISER if isinstance(before, Argument) and not self.chain:
                before.slot, before.marked = Slot.TIME, True
                for phrase in before.phrases if word.kind != "when" else ():
                    phrase.modifiers, phrase.head = phrase.content, word
            case Part.LOCALISER if self.chain and word.kind != "at":
                self.chain[0].links.append(Operator(word.kind, word))
                self.chain = []
            case Part.LOCALISER if word.kind in ("before", "after"):
                frame.adverbs.append(word)
            case Part.QUANTIFIER if word.kind == "only":
                self.only = word
            case Part.QUANTIFIER:
                self._float(word)
            case Part.COORDINATOR | Part.CONNECTIVE:
                self.joiner = word
                if word.part is Part.COORDINATOR and not isinstance(before, Word | None):
                    return
                if word.text in "和与跟同" and not (
                    isinstance(before, Word) and before.part in _PREDICATES
                ):
                    self.preposition, self.joiner = replace(word, kind="with"), None
            case Part.FILLER if (
                word.text in ("就", "才", "便") and self.chain and more and self._negates_chain()
            ):
                self.joiner = word  # 没吃早饭就走了: the negation stops here
            case Part.FILLER | Part.DE:
                attached = self.chain and (word.text in "了过着的" or word.kind == "manner")
                (self.chain[-1] if attached else frame).aspects.add(word.kind or "cleft")
                if word.text == "也":
                    self._float(word)

    def _negates_chain(self) -> bool:
        return any(operator.word.text[0] in "没未" for operator in self.chain[0].operators)

    def _counts_later(self, index: int) -> bool:
        return any(
            isinstance(item, Argument) and item.phrases[0].count for item in self.row[index:]
        )

    def _float(self, word: Word) -> None:
        """都 ranges over the nearest noun before it; 也 does so only for 什么也 and 一个也."""
        candidates = [a for a in self.next.arguments if a.slot not in (Slot.TIME, Slot.THAN)]
        if not candidates and self.chain:
            candidates = self.chain[-1].arguments[-1:]
        for argument in reversed(candidates):
            phrase = argument.phrases[0]
            free = any(w.kind == "which" for w in phrase.words) or (
                phrase.quantity and phrase.quantity.article and _next_is_negator(self.row, word)
            )
            if free or (phrase.quantifier and phrase.quantifier.kind == "all"):
                argument.universal = word
                return
        plain = [a for a in candidates if not a.marked] or candidates
        if plain and word.text != "也":
            plain[-1].universal = word
            plain[-1].negated = _negations(self.next) % 2 == 1

    def _argument(self, argument: Argument, index: int) -> None:
        if (
            (count := argument.phrases[0].count)
            and self.bound
            and isinstance(count.amount, Quantity)
        ):
            interval = quantities.bounded(count.amount.interval, self.bound.text)
            count.amount, self.bound = replace(count.amount, interval=interval), None
        preposition, self.preposition = self.preposition, None
        before = self.row[index - 2] if index > 1 else None
        after_verb = (
            isinstance(before, Word)
            and (before.part in _PREDICATES or before.text in "了")
            and preposition is not None
            and preposition.text in AFTER_VERBS
        )
        if preposition and not (
            argument.slot is Slot.TIME and preposition.kind in ("place", "about")
        ):
            argument.slot, argument.marked = _SLOTS.get(preposition.kind, Slot.OTHER), True
        more = index < self.last_predicate
        timed = argument.slot is Slot.TIME and more
        if self.chain and (
            not more or not (self._gathering() or timed or (preposition and not after_verb))
        ):
            frame = self.chain[-1]
        else:
            frame, argument.preverbal = self.next, True
        argument.negated = _negations(frame) % 2 == 1
        if self.only and (not argument.preverbal or self.only.text[-1] == "有" or argument.marked):
            argument.only, self.only = self.only, None
        frame.arguments.append(argument)
        if any(word.text in _LIFELONG for phrase in argument.phrases for word in phrase.words):
            frame.aspects.add("life")
        self.joiner = self.joiner if argument.preverbal else None

    def _predicate(self, word: Word, index: int) -> None:
        before = self.row[index - 1] if index else None
        previous = self.chain[-1] if self.chain else None
        following = self.row[index + 1] if index + 1 < len(self.row) else None
        leads_on = word.text in ("去", "来") and (
            isinstance(following, Argument)
            or index < self.last_predicate
            or any(isinstance(i, Argument) for i in self.row[index:])
        )
        if (
            previous
            and before is previous.predicate
            and _is_result(previous, word)
            and not leads_on
        ):
            _absorb(previous, word)
            self.row[index] = before
            return
        frame, self.next = self.next, Frame("", None)
        frame.predicate, frame.verb = word, meaning(word)
        frame.signature = SIGNATURES.get(word.text, "+o")
        self.preposition = None
        if previous and (self.joiner or len(self.chain) >= _DEEPEST):
            self._coordinate(previous, frame)
        elif previous:
            previous.complements.append(frame)
            self.chain.append(frame)
        else:
            self.roots.append(frame)
            self.chain = [frame]
        self.joiner = None

    def _coordinate(self, previous: Frame, frame: Frame) -> None:
        """加强和改善 share their operators, and the object that follows them."""
        listed = self.joiner is not None and self.joiner.part is Part.COORDINATOR
        if listed and not frame.operators:
            frame.operators = list(previous.operators)
        if listed and all(argument.preverbal for argument in previous.arguments):
            previous.aspects.add("shares_object")
        if self.joiner and self.joiner.kind == "or" and not _negations(previous):
            for each in (previous, frame):
                if all(operator.kind != "or" for operator in each.operators):
                    each.operators.append(Operator("or", self.joiner))
        if len(self.chain) > 1:
            self.chain[-2].complements.append(frame)
        else:
            self.roots.append(frame)
        self.chain[-1] = frame


def read_clause(row: list[Word | Argument]) -> list[Frame]:
    """The clause's main frames. One without a predicate is only a setting for the next clause."""
    clause = _Clause(_with_predicate(row))
    clause.read()
    waiting = clause.next
    if not clause.roots or waiting.arguments or waiting.operators or waiting.adverbs:
        clause.roots.append(waiting)
    if clause.only and clause.chain:
        clause.chain[-1].adverbs.append(clause.only)
    return settle(clause.roots)


def _with_predicate(row: list[Word | Argument]) -> list[Word | Argument]:
    """Supplies the 是 of 他三十岁 and 不是猫 and the 有 of 没钱, and drops the 是 of 是…的."""
    filled: list[Word | Argument] = []
    places = [
        i for i, item in enumerate(row) if isinstance(item, Word) and item.part in _PREDICATES
    ]
    for index, item in enumerate(row):
        following = row[index + 1] if index + 1 < len(row) else None
        later = bool(places) and places[-1] > index
        if (
            isinstance(item, Word)
            and item.text == "是"
            and later
            and not (
                index
                and isinstance(row[index - 1], Argument)
                and row[index - 1].phrases[0].head is None
            )
        ):
            filled.append(replace(item, part=Part.FILLER, kind="cleft"))
            continue
        filled.append(item)
        if not isinstance(item, Word) or not isinstance(following, Argument):
            continue
        if (
            item.part is Part.NEGATOR
            and item.text[-1] in "没有无"
            and (following.slot is not Slot.TIME or not later)
        ) or (item.text in ("只有", "仅有") and not later and index):
            filled.append(_implied(HAVE, item))
        elif (
            not later
            and item.text[-1] in "是非"
            and item.part not in (*_PREDICATES, Part.CONNECTIVE, Part.COORDINATOR)
        ):
            filled.append(_implied(BE, item))
    last = filled[-1] if filled else None
    if (
        len(filled) == len(row)
        and not places
        and isinstance(last, Argument)
        and last.phrases[0].count
    ):
        if any(isinstance(item, Argument) for item in filled[:-1]):
            count = last.phrases[0].count
            filled.insert(-1, _implied(HAVE if "有" in count.text else BE, count))
    return filled


def _implied(verb: str, beside: Word) -> Word:
    return Word("", beside.start, Pos.VERB, part=Part.VERB, stem=verb)


def _negations(frame: Frame) -> int:
    return sum(operator.kind == "not" for operator in frame.operators)


def _next_is_negator(row: list[Word | Argument], word: Word) -> bool:
    following = row[row.index(word) + 1 :][:1]
    return any(isinstance(item, Word) and item.part is Part.NEGATOR for item in following)


def _is_result(frame: Frame, word: Word) -> bool:
    """Whether this is the 完 of 卖完 or the 碎 of 打碎."""
    if (
        frame.verb in (BE, HAVE)
        or frame.verb in SIGNATURES
        or frame.predicate is None
        or frame.predicate.part is not Part.VERB
    ):
        return False
    return word.text in wordlists.words("complements") or (
        len(word.text) == 1 and word.dependency is Dependency.COMPLEMENT
    )


def _absorb(frame: Frame, result: Word) -> None:
    if verb := frame.predicate:
        verb.stem = verb.stem or verb.text
        frame.verb = verb.text = verb.text + result.text
