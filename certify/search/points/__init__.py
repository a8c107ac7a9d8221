"""Finds proofs about concrete parameters and layer triples."""
