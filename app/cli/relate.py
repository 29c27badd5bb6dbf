"""`yunhan relate`."""

from yunhan.cli.options import First, Json, Second, Store, reading_engine
from yunhan.cli.terminal import show, show_json


def relate(first: First, second: Second, store: Store = None, as_json: Json = False) -> None:
    """Show what the second word is to the first, and why."""
    relation = reading_engine(store).relate(first, second)
    if as_json:
        show_json(relation.to_dict())
    else:
        show(str(relation))
