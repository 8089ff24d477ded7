"""Reminders and routines: their records, their times, and making and changing them."""
