"""`mia usage`."""

from collections.abc import Sequence
from contextlib import closing
from typing import Annotated

import typer

from mia.channels.cli.options import JsonOption, StageOption
from mia.channels.cli.output import show_json, show_notice, show_table
from mia.channels.cli.session import connect, owned_home
from mia.errors import NotFound
from mia.memory.spaces.space import space_names
from mia.settings import load_settings
from mia.usage.report import MOST_DAYS, UsageReport, UsageRow, usage_report


def usage(
    days: Annotated[int, typer.Option(help="How many, today included.", min=1, max=MOST_DAYS)] = 30,
    space: Annotated[str | None, typer.Option(help="Only this space.", metavar="NAME")] = None,
    stage: StageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show tokens and estimated cost, by day, space and purpose."""
    if stage is None and (settings := load_settings()).url:
        with closing(connect(settings)) as server:
            server.expect(space, None)
            report = server.read(UsageReport, "/usage", days=days)
    else:
        with owned_home(stage, "figures") as home:
            report = usage_report(home.stores, home.settings, days, space)
            if space and space not in space_names(home.stores):
                raise NotFound(f"There is no space {space}. `mia spaces` lists them.")
    if as_json:
        show_json(report)
        return
    if report.items:
        rows = [
            [str(each.day), each.space, each.purpose, each.model, *_sums([each])] for each in report.items
        ]
        columns = ["Day", "Space", "Purpose", "Model", "Calls", "Input", "Output", "Cost"]
        show_table(columns, [*rows, ["Total", "", "", "", *_sums(report.items)]])
    used, limit = report.allowance.used, report.allowance.limit
    of_limit = ", with no allowance set" if limit is None else f" of {limit:,}"
    show_notice(f"Tokens today (UTC): {used:,}{of_limit}.", "dim")
    if unpriced := sorted({each.model for each in report.items if each.cost is None}):
        show_notice(f"The cost leaves out {', '.join(unpriced)}, for which no price is known.")


def _sums(rows: Sequence[UsageRow]) -> list[str]:
    costs = [each.cost for each in rows if each.cost is not None]
    return [
        *(
            f"{sum(getattr(each, name) for each in rows):,}"
            for name in ("calls", "input_tokens", "output_tokens")
        ),
        f"${sum(costs):,.4f}" if costs else "?",
    ]
