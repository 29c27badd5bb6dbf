"""The second paper's network: ordered neurons, attention and pooling."""
