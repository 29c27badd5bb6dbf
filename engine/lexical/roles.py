"""One clause as frames: who does what to whom, with 把, 被, topics and chains of verbs."""

from dataclasses import dataclass, field, replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Dependency
from yunhan.engine.lexical import quantities
from yunhan.engine.lexical.ellipsis import Row, is_predicate, last_predicate, with_predicate
from yunhan.engine.lexical.frames import Argument, Frame, Operator, Slot
from yunhan.engine.lexical.kinds import ASPECTS, Aspect, Kind
from yunhan.engine.lexical.predicates import meaning, settle
from yunhan.engine.lexical.signatures import SIGNATURES, signature_of
from yunhan.engine.lexical.words import PREDICATES, Part, Word

_SEQUENCE_MARKERS = wordlists.words("constructions", "sequence_markers")
_PERFECTIVE_NEGATORS = wordlists.words("word_formation", "perfective_negators")
_DIRECTIONALS = wordlists.words("constructions", "directionals")
_COMITATIVES = wordlists.words("constructions", "comitatives")
_ASPECT_MARKERS = wordlists.words("constructions", "aspect_markers")
_AFTER_VERBS = wordlists.words("constructions", "after_verbs")
_AND_SO_ON = wordlists.words("constructions", "and_so_on")
_MODALS = {word: Kind(kind) for word, kind in wordlists.kinds("modals").items()}
_BOUNDS = wordlists.words("bounds", "at_least", "at_most", "about", "nearly")
_LIFELONG = wordlists.words("time_words", "life")
_SLOTS = {kind: slot for kind in Kind for slot in Slot if kind.value == slot.value}
_DEEPEST = 12  # verbs in one chain
_COMPLEMENTS = wordlists.words("complements")
_RESULTS = wordlists.words("verb_classes", "result")
_ATTAINED = wordlists.words("word_formation", "attained")


@dataclass(slots=True)
class _Clause:
    """A clause being read from left to right. `next` gathers what precedes its next predicate."""

    row: Row
    roots: list[Frame] = field(default_factory=list)
    chain: list[Frame] = field(default_factory=list)
    next: Frame = field(default_factory=lambda: Frame("", None))
    preposition: Word | None = None
    only: Word | None = None
    bound: Word | None = None
    joiner: Word | None = None
    last_predicate: int = -1

    def read(self) -> None:
        self.last_predicate = last_predicate(self.row)
        for index, item in enumerate(self.row):
            if isinstance(item, Argument):
                self._argument(item, index)
            elif item.part in PREDICATES:
                self._predicate(item, index)
            else:
                self._word(item, index)

    def _gathering(self) -> bool:
        """Whether something already waits for the next predicate."""
        waiting = self.next
        return not self.chain or bool(waiting.operators or waiting.arguments or waiting.adverbs)

    def _word(self, word: Word, index: int) -> None:
        before = self.row[index - 1] if index else None
        frame = self.next if index < self.last_predicate or not self.chain else self.chain[-1]
        match word.part:
            case Part.NEGATOR:
                self._negator(word, frame, index)
            case Part.MODAL | Part.ADVERB | Part.FILLER if self._bounds_a_count(word, index):
                self.bound = word
            case Part.MODAL:
                frame.operators.append(Operator(word.kind, word))
            case Part.ADVERB:
                word.negated = frame.negations > 0
                frame.adverbs.append(word)
            case Part.DEGREE:
                frame.degree = word
            case Part.PREPOSITION:
                self.preposition = word
                if word.kind is Kind.AGENT:
                    frame.aspects |= (
                        {Aspect.PASSIVE, Aspect.AGENTIVE} if word.text == "由" else {Aspect.PASSIVE}
                    )
            case Part.LOCALISER:
                self._localiser(word, frame, before)
            case Part.QUANTIFIER if word.kind is Kind.ONLY:
                self.only = word
            case Part.QUANTIFIER:
                self._float(word)
            case Part.COORDINATOR | Part.CONNECTIVE:
                self._joiner(word, before)
            case Part.FILLER if word.text in _SEQUENCE_MARKERS and self._after_negation(index):
                self.joiner = word
            case Part.FILLER if word.text in ("也", "又") and self._between_denials(word, index):
                self.joiner = word
            case Part.FILLER | Part.DE:
                self._particle(word, frame)

    def _negator(self, word: Word, frame: Frame, index: int) -> None:
        if _stammers(frame, word):
            frame.operators.insert(0, Operator(Kind.UNREAD, word))
        frame.operators.append(Operator(Kind.NOT, word))
        if self._dangles(index):
            frame.operators.insert(0, Operator(Kind.UNREAD, word))
        if word.kind is Kind.MODAL:
            frame.operators.append(Operator(_MODALS[word.text], word))
        elif aspect := ASPECTS.get(word.kind):
            frame.aspects.add(aspect)

    def _dangles(self, index: int) -> bool:
        """Whether a negator comes after the last predicate, as in 你去不, and not inside a verb."""
        if not self.chain or index < self.last_predicate:
            return False
        before = self.row[index - 1]
        after_verb = isinstance(before, Word) and before.part is Part.VERB
        return not after_verb or index == len(self.row) - 1

    def _localiser(self, word: Word, frame: Frame, before: Word | Argument | None) -> None:
        if isinstance(before, Argument) and word.kind is Kind.AT:
            if not (before.marked or before.slot is Slot.TIME or before.phrases[0].count):
                before.slot, before.marked = Slot.PLACE, True
        elif isinstance(before, Argument) and not self.chain:  # 晚饭后
            before.slot, before.marked = Slot.TIME, True
            for phrase in before.phrases if word.kind is not Kind.WHEN else ():
                phrase.modifiers, phrase.head = phrase.content, word
        elif self.chain and word.kind is not Kind.AT:  # 吃完饭后
            self.chain[0].links.append(Operator(word.kind, word))
            self.chain = []
        elif word.kind in (Kind.BEFORE, Kind.AFTER):
            frame.adverbs.append(word)

    def _joiner(self, word: Word, before: Word | Argument | None) -> None:
        if (
            word.text in _COMITATIVES
            and not isinstance(before, Argument)
            and not is_predicate(before)
        ):
            self.preposition, self.joiner = replace(word, kind=Kind.WITH), None
        else:
            self.joiner = word

    def _particle(self, word: Word, frame: Frame) -> None:
        trails = word.text in _ASPECT_MARKERS or word.part is Part.DE or word.kind is Kind.MANNER
        if word.kind is Kind.ALWAYS and frame.negations:  # 没有一直在家 denies only the 一直
            word.negated = True
            frame.adverbs.append(word)
        elif aspect := Aspect.CLEFT if word.part is Part.DE else ASPECTS.get(word.kind):
            (self.chain[-1] if trails and self.chain else frame).aspects.add(aspect)
        if word.text == "也":
            self._float(word)
        elif word.text in _AND_SO_ON and frame.arguments:
            frame.arguments[-1].only = None  # 只去过北京、上海等地 rules out no other

    def _after_negation(self, index: int) -> bool:
        """Whether another predicate follows a negated one, as in 没吃早饭就走了."""
        operators = self.chain[0].operators if self.chain and index < self.last_predicate else ()
        return any(operator.word.text[0] in _PERFECTIVE_NEGATORS for operator in operators)

    def _between_denials(self, word: Word, index: int) -> bool:
        """The 也 of 不抽烟也不喝酒."""
        follows = len(self.chain) == 1 and self.chain[0].negations and not self._gathering()
        return bool(follows) and index < self.last_predicate and _next_is_negator(self.row, word)

    def _bounds_a_count(self, word: Word, index: int) -> bool:
        """The 至少 of 至少买了三本."""
        return word.text in _BOUNDS and any(
            isinstance(item, Argument) and item.phrases[0].count for item in self.row[index:]
        )

    def _float(self, word: Word) -> None:
        """都 ranges over the nearest noun before it; 也 does so only for 什么也 and 一个也."""
        candidates = [a for a in self.next.arguments if a.slot not in (Slot.TIME, Slot.THAN)]
        if not candidates and self.chain:
            candidates = self.chain[-1].arguments[-1:]
        for argument in reversed(candidates):
            phrase = argument.phrases[0]
            not_even_one = phrase.article and _next_is_negator(self.row, word)
            if not_even_one or phrase.indefinite or phrase.quantified is Kind.ALL:
                argument.universal = word
                return
        plain = [a for a in candidates if not a.marked] or candidates
        if plain and word.text != "也":
            plain[-1].universal = word
            plain[-1].negated = self.next.negations % 2 == 1

    def _argument(self, argument: Argument, index: int) -> None:
        count = argument.phrases[0].count
        if self.bound and count and (quantity := count.quantity):
            interval = quantities.bounded(quantity.interval, self.bound.text)
            count.amount, self.bound = replace(quantity, interval=interval), None
        preposition, self.preposition = self.preposition, None
        if preposition and not (
            argument.slot is Slot.TIME and preposition.kind in (Kind.PLACE, Kind.ABOUT)
        ):
            argument.slot, argument.marked = _SLOTS.get(preposition.kind, Slot.OTHER), True
        if argument.slot is Slot.TIME and self._is_standard(index):
            argument.slot = Slot.THAN
        if self._precedes_its_verb(argument, preposition, index):
            frame, argument.preverbal = self.next, True
        else:
            frame, self.joiner = self.chain[-1], None
        argument.negated = frame.negations % 2 == 1
        if self.only and (not argument.preverbal or self.only.text[-1] == "有" or argument.marked):
            argument.only, self.only = self.only, None
        frame.arguments.append(argument)
        if any(word.text in _LIFELONG for phrase in argument.phrases for word in phrase.words):
            frame.aspects.add(Aspect.LIFE)

    def _is_standard(self, index: int) -> bool:
        """The 昨天 of 没有昨天冷."""
        match self.row[index - 1 : index + 2]:
            case [Word(text="没" | "没有"), _, Word(part=Part.ADJECTIVE)]:
                return True
        return False

    def _precedes_its_verb(self, argument: Argument, preposition: Word | None, index: int) -> bool:
        if not self.chain:
            return True
        if index >= self.last_predicate:
            return False
        if self._gathering() or argument.slot is Slot.TIME:
            return True
        before = self.row[index - 2] if index > 1 else None
        after_verb = is_predicate(before) or (isinstance(before, Word) and before.text == "了")
        return preposition is not None and not (after_verb and preposition.text in _AFTER_VERBS)

    def _leads_on(self, word: Word, index: int) -> bool:
        """The 去 of 跑去学校 is a verb of its own, and no direction."""
        phrasal = len(self.chain[-1].verb) > 2  # 坐地铁来
        return word.text in _DIRECTIONALS and (
            phrasal
            or index < self.last_predicate
            or any(isinstance(i, Argument) for i in self.row[index:])
        )

    def _predicate(self, word: Word, index: int) -> None:
        before = self.row[index - 1] if index else None
        previous = self.chain[-1] if self.chain else None
        follows_verb = previous and before is previous.predicate and not self._leads_on(word, index)
        if previous and follows_verb and _is_result(previous, word):
            _absorb(previous, word)
            self.row[index] = self.row[index - 1]
            return
        if previous and self._is_unattained(previous, word):
            previous.operators += (*self.next.operators, Operator(Kind.ABLE, word))
            self.next = Frame("", None)
            _absorb(previous, word)
            return
        frame, self.next = self.next, Frame("", None)
        frame.predicate, frame.verb = word, meaning(word)
        frame.signature = signature_of(word.text)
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

    def _is_unattained(self, previous: Frame, word: Word) -> bool:
        """走不动 is 不能走动."""
        verb, waiting = previous.predicate, self.next.operators
        if not verb or [operator.word.text for operator in waiting] != ["不"]:
            return False
        return previous.action and verb.end + 1 == word.start and word.text in _ATTAINED

    def _coordinate(self, previous: Frame, frame: Frame) -> None:
        """加强和改善 share their operators, and the object that follows them."""
        listed = self.joiner is not None and self.joiner.part is Part.COORDINATOR
        if listed and not frame.operators:
            frame.operators = list(previous.operators)
        if self.joiner and self.joiner.text == "而" and previous.negations and not frame.operators:
            # In 不因合同终止而失效 the negation reaches the second verb, and in 不劳而获 not.
            frame.operators.append(Operator(Kind.UNREAD, self.joiner))
        if listed and all(argument.preverbal for argument in previous.arguments):
            previous.aspects.add(Aspect.SHARES_OBJECT)
        if self.joiner and self.joiner.kind is Kind.OR and not previous.negations:
            for each in (previous, frame):
                if not each.under(Kind.OR):
                    each.operators.append(Operator(Kind.OR, self.joiner))
        if len(self.chain) > 1:
            self.chain[-2].complements.append(frame)
        else:
            self.roots.append(frame)
        self.chain[-1] = frame


def read_clause(row: Row) -> list[Frame]:
    """The clause's main frames. One without a predicate is only a setting for the next clause."""
    clause = _Clause(with_predicate(row))
    clause.read()
    waiting = clause.next
    if not clause.roots or waiting.arguments or waiting.operators or waiting.adverbs:
        clause.roots.append(waiting)
    if clause.only and clause.chain:
        clause.chain[-1].adverbs.append(clause.only)
    return settle(clause.roots)


def _next_is_negator(row: Row, word: Word) -> bool:
    following = row[row.index(word) + 1 :][:1]
    return any(isinstance(item, Word) and item.part is Part.NEGATOR for item in following)


def _is_result(frame: Frame, word: Word) -> bool:
    """Whether this is the 完 of 卖完 or the 碎 of 打碎."""
    if not frame.action or frame.verb in SIGNATURES:
        return False
    tagged = len(word.text) == 1 and word.dependency is Dependency.COMPLEMENT
    disposed = word.text in _RESULTS and frame.find(Slot.OBJECT) is not None  # 把她气哭
    return tagged or disposed or word.text in _COMPLEMENTS


def _stammers(frame: Frame, negator: Word) -> bool:
    """没没 and 不是不是 are no double negation."""
    said = [operator.word.text for operator in frame.operators]
    return any(each == negator.text or each[0] == negator.text[0] == "没" for each in said)


def _absorb(frame: Frame, result: Word) -> None:
    if verb := frame.predicate:
        verb.stem = verb.stem or verb.text
        # 追回来 is 追回.
        direction = (
            len(result.text) == 2 and result.text[0] in "回出进" and result.text[1] in _DIRECTIONALS
        )
        frame.verb = verb.text = verb.text + (result.text[0] if direction else result.text)
