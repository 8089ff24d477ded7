"""`mia chat`: one turn, or a conversation."""

import os
import secrets
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from mia import clock
from mia.agent.turn.view import Turn
from mia.channels.cli.options import JsonOption, SpaceOption, UserOption
from mia.channels.cli.output import (
    console,
    one_line,
    printable,
    show_error,
    show_json,
    show_notice,
    source_line,
)
from mia.channels.cli.progress import Progress, drop_typeahead, stop_keys
from mia.channels.cli.reading import show_facts
from mia.channels.cli.session import Notices, open_session
from mia.channels.cli.setup import offer_setup
from mia.client.session import Session
from mia.errors import InvalidInput, MiaError, NotFound
from mia.language.encoding import decode
from mia.memory.conversations.listing import Message
from mia.memory.reminders.records import Delivery
from mia.memory.reminders.wording import spelled
from mia.settings import Mode

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

_WELCOME = "/help lists the commands. Esc stops a reply, and Ctrl-D leaves."
_HELP = """\
/retry          answers your last message again
/edit [TEXT]    changes your last message, and answers that
/attach PATH    sends a file with your next message; /attach alone takes the files off
/rename NAME    names this conversation
/facts          lists what Mia knows
/new            starts a new conversation
/quit           leaves, as Ctrl-D does"""
_RECAP = 4
_REMINDER_POLL = 10


def chat(
    message: Annotated[str | None, typer.Argument(help="Leave it out for an interactive chat.")] = None,
    conversation: Annotated[
        str | None, typer.Option(help="Continue this conversation.", metavar="ID")
    ] = None,
    mode: Annotated[Mode | None, typer.Option(help="strict answers only from memory and tools.")] = None,
    plan: Annotated[str, typer.Option(help="evidence gives the sources, and no answer.")] = "assistant",
    attach: Annotated[
        list[Path] | None, typer.Option(help="Send this file with the first message.", metavar="PATH")
    ] = None,
    temporary: Annotated[
        bool, typer.Option("--temporary", help="Use the memory, but teach it nothing and keep no copy.")
    ] = False,
    space: SpaceOption = None,
    user: UserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Talk to Mia."""
    if message is None and not as_json:
        offer_setup()
    notices = Notices()
    with open_session(space, user, notices) as session:
        conversation = secrets.token_hex(6) if conversation is None else conversation
        talk = _Chat(session, notices, conversation, mode, plan, temporary, as_json, attach or [])
        session.catch_up(deliver=False)
        try:
            if message is not None:
                talk.say(message)
            else:
                with session.worker():
                    talk.converse()
        finally:
            session.mia._discard_temporary()
        session.catch_up()
        if sys.stderr.isatty() and not as_json:
            talk.show_arrivals()
    if talk.failed and not talk.is_interactive:
        raise typer.Exit(1)


@dataclass
class _Chat:
    session: Session
    notices: Notices
    conversation: str
    mode: Mode | None
    plan: str
    temporary: bool
    as_json: bool
    attachments: list[Path] = field(default_factory=list)
    failed: bool = False
    is_interactive: bool = False
    opened: datetime = field(default_factory=clock.now)
    arrivals_shown: set[str] = field(default_factory=set)

    def converse(self) -> None:
        self.is_interactive = sys.stdin.isatty()
        if self.is_interactive:
            self._welcome()
        for line in iter(self._read, None) if self.is_interactive else map(decode, sys.stdin.buffer):
            if line.strip() in ("/quit", "/exit", "quit", "exit"):
                return
            try:
                self._handle(line.strip())
            except MiaError as error:
                self.failed = True
                show_error(error)
            except KeyboardInterrupt:
                if not self.is_interactive:
                    raise

    def say(self, message: str) -> None:
        begin = partial(
            self.session.mia.chat,
            message,
            conversation_id=self.conversation,
            mode=self.mode,
            plan=self.plan,
            temporary=self.temporary,
            attachments=self.attachments,
        )
        self._run(begin)

    def _run(self, begin: Callable[..., Turn]) -> None:
        before = self._last_said()
        try:
            with stop_keys() if self.is_interactive else nullcontext(), Progress(self.notices) as progress:
                on_draft = progress.draft if sys.stdout.isatty() and not self.as_json else None
                turn = begin(observe=progress.observe, on_draft=on_draft)
        except KeyboardInterrupt:
            if (said := self._last_said()) and said.turn and said != before:
                self._show(self.session.mia.stop(said.turn))
            else:
                show_notice("Stopped before your message was sent.")
            raise
        self._show(turn)

    def _show(self, turn: Turn) -> None:
        self.failed |= turn.status == "failed"
        self.attachments = []
        self.notices.show(turn.notices)
        if self.as_json:
            show_json(turn)
        else:
            _show_turn(turn)
        if self.is_interactive and turn.approval:
            drop_typeahead()  # what was typed before the question showed is no answer to it
        elif self.is_interactive and (turn.status == "failed" or turn.stopped):
            show_notice("/retry tries again, and /edit changes your message first.", "dim")
        elif turn.approval:
            show_notice(f"To answer: mia chat --conversation {self.conversation} yes", "dim")

    def _handle(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        match command, rest.strip():
            case "/new", "":
                self.session.mia._discard_temporary()
                self.conversation = secrets.token_hex(6)
                show_notice(f"Conversation {self.conversation}", "dim")
            case "/facts", "" | "--history":
                show_facts(self.session.mia.facts(history=bool(rest)))
            case "/retry", "":
                self._retry(lambda text: None)
            case "/edit", edited:
                self._retry(lambda text: edited or self._edit(text))
            case "/rename", name if name:
                renamed = self.session.mia.rename_conversation(self.conversation, name)
                show_notice(f"This conversation is now called “{renamed.title}”.", "dim")
            case "/attach", path:
                self._attach(path)
            case _ if command.startswith("/") and command[1:].isalpha():
                show_notice(_HELP, "dim")
            case _ if line:
                self.say(line)

    def _retry(self, reword: Callable[[str], str | None]) -> None:
        said = self._last_said()
        if not (said and said.turn):
            raise InvalidInput("This conversation has no message to try again.")
        if self.attachments:
            raise InvalidInput("A file goes with a new message. /attach alone takes it off.")
        self._run(partial(self.session.mia.retry, said.turn, reword(said.text)))

    def _edit(self, text: str) -> str:
        if not self.is_interactive:
            raise InvalidInput("/edit needs the new text after it.")
        try:
            return self._prompt.prompt([("bold ansicyan", "edit › ")], default=printable(text))
        except EOFError:
            raise KeyboardInterrupt from None

    def _attach(self, typed: str) -> None:
        if not typed:
            self.attachments = []
            show_notice("No file is attached.", "dim")
            return
        # A terminal quotes or escapes the path of a file that is dropped on it.
        spellings = (typed, typed.strip("'\""), typed.replace("\\", ""))
        found = next(filter(os.path.isfile, map(os.path.expanduser, spellings)), None)
        if found is None:
            raise InvalidInput(f"There is no file {typed}.")
        self.attachments.append(Path(found))
        show_notice(f"With your next message: {', '.join(each.name for each in self.attachments)}", "dim")

    def _welcome(self) -> None:
        which = "a temporary conversation" if self.temporary else f"conversation {self.conversation}"
        show_notice(f"Mia ({self.session.model}), space {self.session.space}, {which}", "bold")
        show_notice(_WELCOME, "dim")
        for message in self._latest():
            show_notice(f"{message.speaker}: {one_line(message.text)}", "dim")

    def _latest(self) -> list[Message]:
        try:
            return self.session.mia.messages(self.conversation, limit=_RECAP)
        except NotFound:
            return []

    def _last_said(self) -> Message | None:
        return next((each for each in reversed(self._latest()) if each.role == "user"), None)

    def show_arrivals(self) -> None:
        mia = self.session.mia
        with suppress(MiaError):  # they stay unseen, for the next look
            for reminder in mia.reminders():
                if (last := reminder.last_delivery) and self._is_news(last, reminder.conversation_id):
                    late = f" (due on {spelled(last.due, reminder.time_zone)})" * last.late
                    show_notice(f"⏰ {reminder.text}{late} {last.error or ''}".strip(), "bold")
                    with suppress(NotFound):
                        if last.turn:
                            _show_turn(mia.turn(last.turn))
                    self.arrivals_shown.add(last.message)
                    mia.change_reminder(reminder.id, seen=True)

    def _is_news(self, delivery: Delivery, conversation: str) -> bool:
        """One that arrives in this conversation shows here, even if another window was quicker."""
        if delivery.status == "running" or delivery.message in self.arrivals_shown:
            return False
        return not delivery.seen or (conversation == self.conversation and delivery.at >= self.opened)

    @contextmanager
    def _watching_reminders(self) -> Iterator[None]:
        ended = threading.Event()

        def watch() -> None:
            self.show_arrivals()
            while not ended.wait(_REMINDER_POLL):
                self.show_arrivals()

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()

    def _read(self) -> str | None:
        from prompt_toolkit.patch_stdout import patch_stdout

        while True:
            with (
                suppress(KeyboardInterrupt),
                patch_stdout(raw=True),
                self._watching_reminders(),
            ):  # Ctrl-C clears the line
                try:
                    return self._prompt.prompt([("bold ansicyan", "\nyou › ")])
                except EOFError:
                    return None

    @cached_property
    def _prompt(self) -> "PromptSession[str]":
        from prompt_toolkit import PromptSession

        return PromptSession()  # its history stays in memory: a file would be a copy beyond erasure's reach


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
