"""Every command, under its name."""

import typer

from mia.channels.cli import (
    archives,
    chat,
    conversations,
    correct,
    doctor,
    documents,
    forget,
    importing,
    keys,
    mcp,
    notes,
    pins,
    reading,
    remember,
    reminders,
    serve,
    setup,
    spaces,
    upkeep,
    usage,
    webhooks,
)
from mia.channels.slack import cli as slack

app = typer.Typer(
    help="Mia: an assistant with a memory that can be trusted.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(chat.chat)
app.command()(setup.setup)
app.command()(conversations.conversations)
app.command()(reading.search)
app.command()(reading.context)
app.command()(reading.facts)
app.command()(remember.remember)
app.command()(correct.correct)
app.command()(pins.pin)
app.command()(pins.instruct)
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
app.add_typer(reminders.app, name="reminders")
app.add_typer(notes.app, name="notes")
app.add_typer(slack.app, name="slack")
app.add_typer(spaces.app, name="spaces")
app.add_typer(webhooks.app, name="webhooks")
