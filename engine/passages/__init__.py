"""Judging against a text that is longer than a few sentences."""
