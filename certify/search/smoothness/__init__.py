"""Finds proofs that a parameter realises a smooth or a singular point."""
