"""`mia chat`: one turn, or a conversation."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

import typer
from rich.text import Text

from mia.agent.runtime import Event
from mia.agent.turn.view import Turn
from mia.channels.cli.options import JsonOption, SpaceOption, UserOption
from mia.channels.cli.output import (
    console,
    errors,
    one_line,
    printable,
    show_error,
    show_json,
    show_notice,
    source_line,
)
from mia.channels.cli.reading import show_facts
from mia.channels.cli.session import Notices, open_session
from mia.client.session import Session
from mia.errors import MiaError
from mia.language.encoding import decode
from mia.settings import Mode

_HELP = "/facts lists what Mia knows, /new starts a new conversation, /quit or Ctrl-D leaves."
_DOING = {
    "wait": "Waiting for the turn before",
    "recall": "Recalling",
    "think": "Thinking",
    "iterator": "Researching",
    "verify": "Checking",
}
_MARKS = {"call": ("→", "dim"), "source": ("  ·", "dim"), "retry": ("↻", "yellow"), "failed": ("✗", "red")}


def chat(
    message: Annotated[str | None, typer.Argument(help="Leave it out for an interactive chat.")] = None,
    conversation: Annotated[
        str | None, typer.Option(help="Continue this conversation.", metavar="ID")
    ] = None,
    mode: Annotated[Mode | None, typer.Option(help="strict answers only from memory and tools.")] = None,
    plan: Annotated[str, typer.Option(help="evidence gives the sources, and no answer.")] = "assistant",
    space: SpaceOption = None,
    user: UserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Talk to Mia."""
    notices = Notices()
    with open_session(space, user, notices) as session:
        conversation = secrets.token_hex(6) if conversation is None else conversation
        talk = _Chat(session, notices, conversation, mode, plan, as_json)
        session.catch_up(deliver=False)
        if message is not None:
            talk.say(message)
        else:
            with session.worker():
                talk.converse()
        session.catch_up()
    if talk.failed and (message is not None or not sys.stdin.isatty()):
        raise typer.Exit(1)


class _Chat:
    def __init__(
        self,
        session: Session,
        notices: Notices,
        conversation: str,
        mode: Mode | None,
        plan: str,
        as_json: bool,
    ) -> None:
        self._session = session
        self._notices = notices
        self._conversation = conversation
        self._mode = mode
        self._plan = plan
        self._as_json = as_json
        self.failed = False

    def converse(self) -> None:
        if sys.stdin.isatty():
            model = self._session.model
            show_notice(
                f"Mia ({model}), space {self._session.space}, conversation {self._conversation}", "bold"
            )
            show_notice(_HELP, "dim")
        for line in _typed_lines() if sys.stdin.isatty() else map(decode, sys.stdin.buffer):
            if line.strip() in ("/quit", "/exit", "quit", "exit"):
                return
            try:
                self._handle(line.strip())
            except MiaError as error:
                self.failed = True
                show_error(error)
            except KeyboardInterrupt:
                if not sys.stdin.isatty():
                    raise
                show_notice("Interrupted. Your message is kept.")

    def say(self, message: str) -> None:
        with errors.status("") as status:

            def observe(event: Event) -> None:
                if event.kind == "goal" and event.text in _DOING:
                    status.update(_DOING[event.text])
                elif event.kind in _MARKS:
                    mark, style = _MARKS[event.kind]
                    show_notice(f"{mark} {one_line(event.text)}", style)
                self._notices(event)

            turn = self._session.mia.chat(
                message, conversation_id=self._conversation, mode=self._mode, plan=self._plan, observe=observe
            )
        self.failed |= turn.status == "failed"
        self._notices.show(turn.notices)
        if self._as_json:
            show_json(turn)
        else:
            _show_turn(turn)

    def _handle(self, line: str) -> None:
        if line == "/new":
            self._conversation = secrets.token_hex(6)
            show_notice(f"Conversation {self._conversation}", "dim")
        elif line in ("/facts", "/facts --history"):
            show_facts(self._session.mia.facts(history=line != "/facts"))
        elif line.startswith("/") and line.split()[0][1:].isalpha():
            show_notice(_HELP, "dim")
        elif line:
            self.say(line)


def _typed_lines() -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.patch_stdout import patch_stdout

    # Its history stays in memory: a file would be a copy that erasing could not reach.
    prompt: PromptSession[str] = PromptSession([("bold ansicyan", "\nyou › ")])
    while True:
        with suppress(KeyboardInterrupt):  # Ctrl-C clears the line
            try:
                with patch_stdout(raw=True):
                    line = prompt.prompt()
            except EOFError:
                return
            yield line


def _show_turn(turn: Turn) -> None:
    response = printable(turn.response or "")
    # Without a model the reply is made of people's own text, in which * and \ mean themselves.
    if sys.stdout.isatty() and turn.usage.model_calls:
        from markdown_it import MarkdownIt
        from rich.markdown import Markdown

        markdown = Markdown("", hyperlinks=False)
        # Rich's own parser would drop anything that looks like HTML.
        markdown.parsed = MarkdownIt("js-default").parse(response)
        console.print(markdown)
    else:
        console.print(response, soft_wrap=not sys.stdout.isatty())
    for number, hit in enumerate(turn.citations, 1):
        console.print(Text(f"[{number}] {source_line(hit)}", "dim"), soft_wrap=True)
    sys.stdout.flush()
    # Technical causes are shown, since the person at the terminal runs Mia and can act on them.
    for remark in turn.remarks:
        aside = remark.detail if remark.is_in_reply else remark.text
        if aside and remark.kind != "failure":  # a failure was shown as it happened
            show_notice(aside, "dim")
