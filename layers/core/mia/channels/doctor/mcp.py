"""Tries each configured MCP server, which also renews its list of tools."""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from mia.channels.doctor.findings import Diagnostic, Finding, expect
from mia.tools.mcp.catalog import Catalog

_REMEDY = "Check its entry in MIA_MCP_SERVERS, the variables that it names, and that the server runs."


def examine_mcp_servers(catalog: Catalog | None, seconds: float = math.inf) -> list[Finding]:
    if catalog is None:
        return []
    checks = [
        Diagnostic(f"MCP server {name}", partial(_list, catalog, name, seconds), _REMEDY)
        for name in catalog.clients
    ]
    with ThreadPoolExecutor(len(checks) or 1) as pool:
        return list(pool.map(Diagnostic.run, checks))


def _list(catalog: Catalog, name: str, seconds: float) -> str:
    offer, left_out = catalog.refresh(name, seconds)
    reasons = "".join(
        f" Left out, as {reason}: {', '.join(tool for tool in left_out if left_out[tool] == reason)}."
        for reason in dict.fromkeys(left_out.values())
    )
    expect(offer.tools, f"It answers, but none of its tools is offered.{reasons}")
    return f"Offers {', '.join(tool.name for tool in offer.tools)}.{reasons}"
