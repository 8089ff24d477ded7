"""Imports and exports that a server does in the background."""
