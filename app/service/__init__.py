"""The HTTP API and the workbench that `yunhan serve` starts."""
