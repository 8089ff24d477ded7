"""What is kept about a space itself, and which other spaces it may read."""
