"""Failures that a user can cause or repair. Each message is one line and names the repair."""


class YunhanError(Exception):
    """The base of every error that Yunhan raises on purpose."""


class InputError(YunhanError, ValueError):
    """A text, option, file or row cannot be used as it is."""


class StoreError(YunhanError):
    """The graph cannot be opened, read or changed."""


class DownloadError(YunhanError):
    """A file that is fetched on first use did not arrive whole."""


def missing_extra(feature: str, extra: str) -> InputError:
    """A bare `pip install yunhan[…]` could fetch someone else's package of that name."""
    return InputError(
        f'{feature} needs the extra `{extra}`; in Yunhan\'s clone, run pip install -e ".[{extra}]"'
    )
