"""Testing the graph against labelled pairs: what an edit would flip, and which edits to make."""
