"""Proofs first, and a pretrained cross-encoder for the rest."""
