"""Evidence about two words from a search service or the user's own documents."""
