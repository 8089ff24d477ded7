"""Unexpected exceptions: the log gets the traceback, and the user an incident id to find it by."""

import logging
import secrets
import traceback

log = logging.getLogger(__name__)


def log_incident(error: BaseException, *, with_message: bool = False) -> str:
    """Returns the incident id. The exception's message may quote a user, so by default it isn't logged."""
    incident = secrets.token_hex(6)
    place = "".join(traceback.format_tb(error.__traceback__, limit=-8))
    log.error(
        "Incident %s: %s%s\n%s", incident, type(error).__name__, f": {error}" if with_message else "", place
    )
    return incident


def apology(incident: str) -> str:
    return f"Mia failed. The server's log has incident {incident}."
