"""Evidence from search: a wiki, a SearXNG server, or the user's own documents."""
