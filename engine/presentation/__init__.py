"""A verdict for people to read: as sentences, as a terminal table, and as a picture."""
