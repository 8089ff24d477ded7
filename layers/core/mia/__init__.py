"""Mia: an assistant with a memory that can be trusted.

The names below are the public Python interface. Every module inside the package is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mia.client.remote import connect
    from mia.errors import InvalidInput, MiaError, NotFound, Unavailable
    from mia.factory import open_mia
    from mia.service import Mia
    from mia.tools.tool import ToolContext, tool

__all__ = [
    "InvalidInput",
    "Mia",
    "MiaError",
    "NotFound",
    "ToolContext",
    "Unavailable",
    "connect",
    "open_mia",
    "tool",
]

_MODULES = {
    "connect": "client.remote",
    "open_mia": "factory",
    "Mia": "service",
    "tool": "tools.tool",
    "ToolContext": "tools.tool",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that a function or command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'mia' has no attribute {name!r}")
    return getattr(import_module(f"mia.{_MODULES.get(name, 'errors')}"), name)
