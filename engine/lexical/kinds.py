"""The kinds of function words, and the aspects that they give a predicate."""

from enum import StrEnum


class Kind(StrEnum):
    """What a function word or an operator does. Most are the line headings of a word list."""

    NONE = ""
    PLAIN = "plain"
    # degrees.txt
    LOW = "low"
    HIGH = "high"
    # modals.txt
    NECESSARY = "necessary"
    PERMITTED = "permitted"
    ABLE = "able"
    FUTURE = "future"
    POSSIBLE = "possible"
    CERTAIN = "certain"
    REPORTED = "reported"
    ALMOST = "almost"
    LIKE = "like"
    # quantifiers.txt
    ALL = "all"
    SOME = "some"
    MANY = "many"
    THIS = "this"
    FLOATING = "floating"
    ONLY = "only"
    FEW = "few"
    # connectives.txt
    AND = "and"
    OR = "or"
    ALSO = "also"
    BUT = "but"
    IF = "if"
    SUPPOSE = "suppose"
    COUNTERFACTUAL = "counterfactual"
    BECAUSE = "because"
    SO = "so"
    PURPOSE = "purpose"
    EXCEPT = "except"
    # questions.txt
    WHETHER = "whether"
    WHICH = "which"
    # fillers.txt
    DONE = "done"
    EVER = "ever"
    ONGOING = "ongoing"
    ALWAYS = "always"
    NOW = "now"
    EXACT = "exact"
    # negators.txt
    NEVER = "never"
    YET = "yet"
    MODAL = "modal"
    # prepositions.txt
    PLACE = "place"
    GOAL = "goal"
    SOURCE = "source"
    PARTY = "party"
    FOR = "for"
    WITH = "with"
    MEANS = "means"
    ABOUT = "about"
    THAN = "than"
    OBJECT = "object"
    AGENT = "agent"
    # localisers.txt
    AT = "at"
    WHEN = "when"
    AFTER = "after"
    BEFORE = "before"
    # Words that are known by their neighbours
    TIME = "time"
    MANNER = "manner"
    CLEFT = "cleft"
    MARK = "mark"
    # Operators that no list names
    NOT = "not"
    IMPLICATIVE = "implicative"
    UNABLE = "unable"
    THEN = "then"
    QUESTION = "question"
    UNASSERTED = "unasserted"
    UNREAD = "unread"


class Aspect(StrEnum):
    """What a frame's wording tells of it, apart from its operators."""

    # From the fillers and negators of the same kind
    DONE = "done"
    EVER = "ever"
    ONGOING = "ongoing"
    ALWAYS = "always"
    NOW = "now"
    EXACT = "exact"
    NEVER = "never"
    YET = "yet"
    MANNER = "manner"  # 写得好
    CLEFT = "cleft"  # 是他做的
    LIFE = "life"  # 这辈子
    PASSIVE = "passive"
    AGENTIVE = "agentive"  # 由他主刀
    RELATIVE = "relative"
    FRAGMENT = "fragment"  # a noun without a predicate
    OPENS = "opens"  # 他说, with what he says after the comma
    ORDERED = "ordered"  # it is asked for, and has not happened
    AIMED = "aimed"  # the 买房 of 攒钱买房, which may be only its purpose
    SHARES_OBJECT = "shares_object"  # the 加强 of 加强和改善管理
    DERIVED = "derived"  # it follows from another frame
    RESHAPED = "reshaped"  # it is another frame, reworded


ASPECTS = {kind: aspect for kind in Kind for aspect in Aspect if kind.value == aspect.value}
