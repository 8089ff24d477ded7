"""The `mia` command."""

import io
import logging
import sys

import typer

from mia.channels.cli import (
    archives,
    chat,
    correct,
    doctor,
    documents,
    forget,
    importing,
    keys,
    mcp,
    reading,
    serve,
    slack,
    spaces,
    upkeep,
    usage,
    webhooks,
)
from mia.channels.cli.output import show_error
from mia.errors import MiaError

app = typer.Typer(
    help="Mia: an assistant with a memory that can be trusted.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(chat.chat)
app.command()(reading.search)
app.command()(reading.facts)
app.command()(correct.correct)
app.command("import")(importing.import_files)
app.command()(documents.documents)
app.command()(archives.export)
app.command()(forget.forget)
app.command()(upkeep.extract)
app.command()(upkeep.reindex)
app.command()(upkeep.pending)
app.command()(serve.serve)
app.command()(mcp.mcp)
app.command()(doctor.doctor)
app.command()(usage.usage)
app.add_typer(keys.app, name="keys")
app.add_typer(slack.app, name="slack")
app.add_typer(spaces.app, name="spaces")
app.add_typer(webhooks.app, name="webhooks")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows can't encode every character
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    try:
        app()
    except MiaError as error:
        show_error(error)
        raise SystemExit(1) from error
