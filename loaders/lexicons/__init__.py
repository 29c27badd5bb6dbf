"""Lexicon files, read as the graph's records and written from them."""
