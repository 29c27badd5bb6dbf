"""The manual's pages that have an example which needs an extra."""

import pytest

from tests.manual.pages import PAGES, blocks
from tests.manual.reader import follow


@pytest.mark.parametrize("page", [p for p in PAGES if any(b.needs_extras for b in blocks(p))])
def test_the_examples_run(page, request):
    follow(blocks(page), request)
