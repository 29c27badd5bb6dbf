"""Changing a graph safely: edits, their checks, undo, dry runs, copies and reports."""
