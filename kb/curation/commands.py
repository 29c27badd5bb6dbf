"""The command that a message offers as its repair."""

import re
import shlex


def kb_command(*arguments: object, store: str = "") -> str:
    """A `yunhan kb` command that a shell can run as it is."""
    verb, *names = map(str, arguments)
    options = ["--store", store] if store else []
    dashed = any(name.startswith("-") for name in names)
    words = [verb, *options, "--", *names] if dashed else [verb, *names, *options]
    # shlex would also quote every Chinese word.
    quoted = (w if re.fullmatch(r"[\w:./-]+", w) else shlex.quote(w) for w in words)
    return " ".join(["yunhan kb", *quoted])
