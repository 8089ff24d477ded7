"""Search: indexing, gathering candidates, ranking them, and choosing what a prompt holds."""
