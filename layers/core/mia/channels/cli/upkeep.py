"""`mia extract`, `mia reindex` and `mia pending`."""

from contextlib import suppress
from typing import Annotated

import typer

from mia.background.upkeep import ExtractionCost
from mia.channels.cli.meter import meter
from mia.channels.cli.options import JsonOption, SpaceOption, YesOption, confirm
from mia.channels.cli.output import count, errors, show_json, show_notice, show_table
from mia.channels.cli.session import open_session
from mia.client.session import Session
from mia.errors import MiaError
from mia.usage.report import input_price


def extract(space: SpaceOption = None, yes: YesOption = False, as_json: JsonOption = False) -> None:
    """Have the model learn from the messages that only patterns have read."""
    with open_session(space) as session:
        cost = session.upkeep.extraction_cost()
        if cost.calls:
            state_cost(cost)
            if not confirm("Go ahead?", yes):
                raise typer.Exit(1)
        learned = run_extraction(session, cost)
    if as_json:
        show_json({"messages": cost.messages, "facts": learned})
    else:
        print(f"Learned {count(learned, 'fact')} from {_reading(cost)}.")


def state_cost(cost: ExtractionCost) -> None:
    price = input_price(cost.model, cost.calls, cost.input_tokens)
    show_notice(
        f"Reading {_reading(cost)} takes {count(cost.calls, 'call')}"
        f" to {cost.model}, with about {cost.input_tokens:,} tokens of input."
        + (
            f" That costs about ${max(price, 0.01):,.2f} at list prices, and the answers more."
            if price
            else ""
        )
    )


def run_extraction(session: Session, cost: ExtractionCost) -> int:
    learned = calls = 0
    try:
        with meter("Extracting", cost.calls) as advance:
            for facts in session.upkeep.extract():
                learned, calls = learned + facts, calls + 1
                advance(calls <= cost.calls)
    except (MiaError, KeyboardInterrupt):
        with suppress(MiaError):  # a server reports calls only in groups, and may be what failed
            calls = max(calls, cost.calls - session.upkeep.extraction_cost().calls)
        show_notice(f"Stopped after {calls:,} of {count(cost.calls, 'call')}. Run it again to go on.")
        raise
    session.catch_up()
    return learned


def _reading(cost: ExtractionCost) -> str:
    counts = {"message": cost.messages, "passage": cost.passages}
    return " and ".join(count(number, noun) for noun, number in counts.items() if number) or "0 messages"


def reindex(space: SpaceOption = None, as_json: JsonOption = False) -> None:
    """Rebuild the search index and the readable files, with the embedding model that is now set."""
    done = 0
    with open_session(space) as session, errors.status("Reindexing") as status:
        for records in session.upkeep.reindex():
            done += records
            status.update(f"Reindexing: {count(done, 'record')}")
    if as_json:
        show_json({"records": done})
    else:
        print(f"Reindexed {count(done, 'record')}.")


def pending(
    run: Annotated[bool, typer.Option("--run", help="Do it all now, and try again whatever failed.")] = False,
    space: SpaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the background work that is waiting, and why any of it failed."""
    with open_session(space) as session:
        if run:
            session.upkeep.retry()
            for _ in session.upkeep.catch_up():
                pass
        backlog = session.upkeep.backlog()
    if as_json:
        show_json({"items": backlog, "next": None})
    elif backlog:
        show_table(
            ["Work", "Records", "Last error"],
            [[each.lane, str(each.records), each.error or ""] for each in backlog],
        )
    else:
        show_notice("Nothing is waiting.", "dim")
    if run and any(each.error for each in backlog):
        raise typer.Exit(1)
