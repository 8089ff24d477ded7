"""A newcomer's first five minutes with the offline model."""
