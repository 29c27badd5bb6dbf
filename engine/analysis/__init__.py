"""From a string to the terms that the models reason over."""
