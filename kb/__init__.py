"""Words, synsets and relations: the records, their stores, and the paths between them."""
