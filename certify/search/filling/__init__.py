"""Minimal filling architectures: one at a time, or all of them."""
