"""Finds witnesses and assembles proofs. Nothing here is trusted."""
