"""Model-labelled choices among the sources' senses, for common words that the scores misrank."""

from pathlib import Path

from yunhan.kb.errors import InputError

_FILE = Path(__file__).with_name("chosen_senses.tsv")


def read() -> dict[str, list[str]]:
    """Each word's synsets, commonest first. A dash says that none of the sources' senses fits."""
    rows = (line.split("\t") for line in _FILE.read_text("utf-8").splitlines()[1:])
    return {word: [] if synsets == "-" else synsets.split() for word, synsets, _ in rows}


def unsupported(word: str, synset: str) -> InputError:
    return InputError(f"no source links {word} to {synset}; remove it from {_FILE.name}")
