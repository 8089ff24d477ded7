"""Requests to addresses that users choose, which must not reach private networks."""
