"""The sentences of a source or an answer, each as claims that can be read alone."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from yunhan.engine import wordlists
from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.tokens import Parse, Pos
from yunhan.engine.passages import layout, topics
from yunhan.engine.passages.clauses import Clause, clause, clauses, reaches_on, spelled
from yunhan.engine.passages.document import LONGEST_UNIT
from yunhan.engine.passages.excerpt import Excerpt, Span
from yunhan.engine.passages.reader import Reader
from yunhan.engine.passages.topics import Topic

REACH = 6
"""How many sentences back a pronoun or a dropped subject is followed."""
_LONGEST_SETTING = 60  # characters; more is not repeated in every claim


@dataclass(frozen=True, slots=True)
class Claim:
    words: Excerpt  # with whatever was carried into it
    span: Span  # its own words


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence, whole and in parts."""

    whole: Claim
    claims: tuple[Claim, ...]
    topic: Topic | None  # what the next sentence may refer to
    anchored: bool  # it says, or its context does, what it is about


class Discourse:
    def __init__(self, text: str, sentences: Sequence[Span], reader: Reader) -> None:
        self.text, self.sentences, self._reader = text, sentences, reader
        self._leads = layout.lead_ins(text, sentences)
        self._quotations = layout.long_quotations(text)
        self._statements: dict[tuple[int, int], Statement | None] = {}

    def body(self, number: int) -> str:
        return layout.masked(self.text[slice(*self._span(number))])

    def statement(self, number: int, reach: int = REACH) -> Statement | None:
        """None for a sentence without words."""
        if (number, reach) not in self._statements:
            worded = layout.is_worded(self.text, self.sentences[number])
            self._statements[number, reach] = self._read(number, reach) if worded else None
        return self._statements[number, reach]

    def only_leads_in(self, number: int) -> bool:
        """Whether this sentence is read as the start of those after it, and not by itself."""
        follows = self._leads.get(number + 1) == number and self.statement(number + 1)
        return bool(follows) and self._lead(number + 1) == (self._span(number),)

    def hedge(self, number: int, start: int) -> Span | None:
        """What keeps a sentence, read from `start` on, from being the text's own assertion."""
        opened = bisect_left(self._quotations, (start, 0)) - 1
        if opened >= 0 and start < self._quotations[opened][1]:
            return self._quotations[opened][0], self._quotations[opened][0] + 1
        lead = self._leads.get(number)
        following = self.sentences[number + 1 : number + 2]
        return (
            layout.hedge_before(self.text, self.sentences[number][0], start)
            or (None if lead is None else layout.hedge_before(self.text, *self.sentences[lead]))
            or (layout.retraction(self.text, following[0]) if following else None)
        )

    def _span(self, number: int) -> Span:
        return layout.body(self.text, self.sentences[number])

    def _lead(self, number: int) -> tuple[Span, ...]:
        """The lead-in that a sentence completes or stands under, if it is more than a heading."""
        if (lead := self._leads.get(number)) is None:
            return ()
        start, end = self._span(lead)
        start = max(start, end - LONGEST_UNIT)
        words = self.text[start:end]
        announces = any(word in words for word in wordlists.words("passages", "announcing"))
        governs = layout.hedge_before(self.text, start, end) or not announces
        return ((start, end),) if governs or reaches_on(self._reader[words].tokens[:-1]) else ()

    def _topic_before(self, number: int, reach: int) -> Topic | None:
        if not (number and reach):
            return None
        start, end = self.sentences[number - 1]
        if end - start > LONGEST_UNIT or self.text.count("\n", end, self.sentences[number][0]) > 1:
            return None
        before = self.statement(number - 1, reach - 1)
        return before.topic if before else None

    def _read(self, number: int, reach: int) -> Statement:
        own, lead = self._span(number), self._lead(number) if reach else ()
        sentence = self._reader[self.body(number)]
        found = [clause(sentence.tokens)] if lead else clauses(sentence)
        first, topic = found[0], None
        on_new_line = "\n" in self.text[self.sentences[number - 1][1] : own[0]]
        dropped = first.subjectless and not on_new_line and _continues(first)
        if not lead and (dropped or topics.refers_back(first.subject)):
            topic = self._topic_before(number, reach)
        drafts = _Drafts(sentence, own[0], self._reader, topic)
        for each in found:
            drafts.add(each)
        pieces, spans = drafts.pieces, drafts.spans
        whole = Claim(self._excerpt((*lead, *pieces[0], (spans[0][1], own[1]))), own)
        claims = [Claim(self._excerpt(p), s) for p, s in zip(pieces, spans, strict=True)]
        return Statement(
            whole, tuple(claims) if claims[1:] else (whole,), drafts.topic, drafts.anchored
        )

    def _excerpt(self, pieces: Sequence[Span]) -> Excerpt:
        parts = (part for piece in pieces for part in layout.unmarked(self.text, piece))
        return Excerpt(self.text, tuple(part for part in parts if part[0] < part[1]))


def _continues(first: Clause) -> bool:
    """Whether a sentence without a subject is about the last one, as 下雨了 and 有人来 are not."""
    impersonal = wordlists.words("passages", "impersonal")
    told = spelled(first.rest)
    return not told.startswith(tuple(impersonal)) and not any(
        token.word == "," for token in first.rest
    )


class _Drafts:
    """One sentence's claims, as its clauses are added."""

    def __init__(self, sentence: Sentence, offset: int, reader: Reader, topic: Topic | None):
        self._sentence, self._offset, self._view = sentence, offset, reader.view
        self.topic = topic
        self.anchored = False
        self.pieces: list[list[Span]] = []
        self.spans: list[Span] = []
        self._setting: Clause | None = None
        self._closed = False  # whatever follows must stay with the last claim

    def add(self, new: Clause) -> None:
        first, own = not self.spans, self._span(new.tokens)
        cut = len(new.setting)
        pointer = topics.refers_back(new.subject)
        topic, carried = self.topic, []
        if pointer and topic and topics.means(spelled(new.subject[:pointer]), topic, self._view):
            carried, cut = [topic.span], cut + pointer
            if new.subject[pointer:] and new.subject[0].word != "其":
                topic = None
        elif new.subjectless and topic and not topic.introduces:
            carried = [topic.span]
        elif new.subject and (first or topics.is_named(new.subject)) and not pointer:
            topic = Topic(self._span(new.subject), new.subject)
        elif first:
            topic = Topic(self._span(new.subject), new.subject) if pointer else None
        elif new.subject and not pointer and topic and _has_property(topic, new):
            carried = [topic.span]  # 这款手机很轻，电池容量为5000毫安时
        else:
            self._closed = True
        if self._closed:
            self.pieces[-1].append((self.spans[-1][1], own[1]))
            self.spans[-1] = self.spans[-1][0], own[1]
            self.topic = None if new.subject or not topic else topic.after(new)
            return
        if first:
            self.anchored = bool(carried or (new.subject and not pointer))
        head = [self._span(new.setting)] if new.setting else []
        tail = [self._span(new.tokens[cut:])] if new.tokens[cut:] else []
        self.pieces.append([*self._lent(new), *([*head, *carried, *tail] if carried else [own])])
        self.spans.append(own)
        self.topic = topic.after(new) if topic else None
        overlong = len(spelled([*new.setting, *new.subject])) > _LONGEST_SETTING
        self._closed = overlong or topics.is_quantified(new.subject)

    def _lent(self, new: Clause) -> list[Span]:
        """The earlier setting, unless it is a time and the clause has its own."""
        earlier = self._setting
        if earlier and earlier.dated and (new.dated or new.setting):
            earlier = self._setting = None
        if new.setting and not earlier:
            self._setting = Clause(new.setting, (), (), (), subjectless=False)
        return [self._span(earlier.tokens)] if earlier else []

    def _span(self, tokens: Parse) -> Span:
        start, end = self._sentence.spelling.span(tokens[0].start, tokens[-1].end)
        return self._offset + start, self._offset + end


def _has_property(topic: Topic, new: Clause) -> bool:
    """Whether the clause gives a measure or a quality of something that the topic has."""
    described = new.rest[-1].pos in (Pos.ADJECTIVE, Pos.NUMERAL, Pos.MEASURE) or any(
        token.pos is Pos.NUMERAL or token.word in ("是", "为") for token in new.rest
    )
    bare = new.subject[0].pos is Pos.NOUN
    return bare and described and topic.definite and not topic.introduces
