"""`mia doctor`."""

from collections.abc import Iterator
from contextlib import closing
from typing import Annotated

import typer
from rich.text import Text

from mia.channels.cli.options import JsonOption, SpaceOption, StageOption
from mia.channels.cli.output import console, errors, one_line, show_json
from mia.channels.cli.session import DEFAULT_SPACE, Notices, connect
from mia.channels.doctor.findings import Finding
from mia.errors import InvalidInput
from mia.factory import build_home, deployed_home
from mia.settings import load_settings

_MARKS = {"ok": ("✓", "green"), "failed": ("✗", "red"), "skipped": ("–", "dim")}


def doctor(
    space: SpaceOption = None,
    stage: StageOption = None,
    scenarios: Annotated[
        bool,
        typer.Option("--scenarios", help="With --stage, also hold it to Mia's promises. It takes minutes."),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Try each part for real, and say how to mend what fails."""
    if scenarios and stage is None:
        raise InvalidInput("--scenarios needs --stage, the deployment to run them on.")
    findings = []
    with errors.status("Examining") as status:
        for finding in _examine(space, stage, scenarios):
            findings.append(finding)
            if not as_json:
                status.stop()  # the spinner would redirect the line to standard error
                _show(finding)
                status.start()
    if as_json:
        show_json({"items": findings, "next": None})
    if any(finding.status == "failed" for finding in findings):
        raise typer.Exit(1)


def _examine(space: str | None, stage: str | None, scenarios: bool) -> Iterator[Finding]:
    from mia.channels.doctor import local, remote
    from mia.channels.doctor.scenarios import run_scenarios

    named = DEFAULT_SPACE if space is None else space
    if stage is not None:
        home = deployed_home(stage)
        with closing(home.stores):
            for finding in remote.examine_deployment(home, named):
                scenarios &= finding.status != "failed"  # they would only wait for the part that is broken
                yield finding
            if scenarios:
                yield from run_scenarios(home)
    elif (settings := load_settings()).url:
        with closing(connect(settings)) as server:
            yield from remote.examine_server(server, space)
    else:
        home = build_home(settings, observe=Notices())
        with closing(home.stores):
            yield from local.examine_home(home, named)


def _show(finding: Finding) -> None:
    mark, style = _MARKS[finding.status]
    line = Text.assemble((f"{mark} {finding.part}: ", style), one_line(finding.detail, 600))
    console.print(line, soft_wrap=True)
    if finding.remedy:
        console.print(Text(f"  {finding.remedy}", "bold"), soft_wrap=True)
