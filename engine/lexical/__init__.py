"""Proofs by natural logic, and an estimate where there is none."""
