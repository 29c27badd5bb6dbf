"""Failures that a user can cause or repair. Each message is one line and names the repair."""


class YunhanError(Exception):
    """The base of every error that Yunhan raises on purpose."""


class InputError(YunhanError, ValueError):
    """A text, option, file or row cannot be used as it is."""


class StoreError(YunhanError):
    """The graph cannot be opened, read or changed."""


class DownloadError(YunhanError):
    """A file that is fetched on first use did not arrive whole."""
