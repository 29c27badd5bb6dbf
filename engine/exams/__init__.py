"""Multiple-choice reading questions."""
