"""Many claims at once, on every core."""
