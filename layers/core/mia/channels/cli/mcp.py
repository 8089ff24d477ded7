"""`mia mcp`."""

import sys
from contextlib import ExitStack, redirect_stdout, suppress

from mia.channels.cli.options import SpaceOption, UserOption
from mia.channels.cli.session import open_mcp_tools


def mcp(space: SpaceOption = None, user: UserOption = None) -> None:
    """Give another assistant this memory: an MCP server on standard input and output."""
    from mia.channels.mcp.server import serve_stdio

    with ExitStack() as stack:
        with redirect_stdout(sys.stderr):  # the owner's tools may print as they load
            tools = stack.enter_context(open_mcp_tools(space, user))
        with suppress(KeyboardInterrupt):
            serve_stdio(tools)
