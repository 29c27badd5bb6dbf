"""Analysis, word evidence, the models and their evaluation."""
