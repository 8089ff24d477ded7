"""Erasure, from the request and its preview to the job that removes each copy."""
