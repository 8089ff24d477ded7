"""Learns facts from messages and documents."""
