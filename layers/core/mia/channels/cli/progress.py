"""A running turn in the terminal: what Mia is doing, its draft, and the keys that stop it."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, ConsoleOptions, RenderResult
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from mia.agent.runtime import Event, Observer
from mia.channels.cli.output import errors, one_line, printable, show_notice

_GOALS = {
    "wait": "Waiting for the reply before this one",
    "recall": "Recalling",
    "think": "Thinking",
    "iterator": "Researching",
    "verify": "Checking",
}
_CALLS = {
    "store_knowledge": "Saving to memory",
    "answer_from_knowledge": "Searching the memory",
    "write_note": "Writing a note",
    "edit_note": "Changing a note",
    "read_notes": "Reading notes",
    "web_search": "Searching the web",
    "research": "Researching",
    "set_reminder": "Setting a reminder",
    "list_reminders": "Looking at reminders",
    "cancel_reminder": "Cancelling a reminder",
    "list_facts": "Listing facts",
    "pin": "Pinning",
    "forget": "Finding what to forget",
    **dict.fromkeys(
        ("node_search", "node_properties", "relationship_query", "path_query", "summarize"),
        "Looking up facts",
    ),
}
_MARKS = {"source": ("  ·", "dim"), "retry": ("↻", "yellow"), "failed": ("✗", "red")}
_KEY_PAUSE = 0.05


class Progress:
    """Leaves only its lines about calls on the screen. The draft goes when the block ends."""

    def __init__(self, notices: Observer) -> None:
        self._notices = notices
        self._doing, self._draft = "", ""
        self._spinner = Spinner("dots")
        self._live = Live(self, console=errors, transient=True, refresh_per_second=10)

    def __enter__(self) -> "Progress":
        self._live.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._draft = ""
        self._live.stop()

    def observe(self, event: Event) -> None:
        if event.kind == "goal":
            self._doing = _GOALS.get(event.text, self._doing)
        elif event.kind == "call":
            name, _, arguments = event.text.partition(" ")
            show_notice(f"→ {_CALLS.get(name) or one_line(f'Using {name} {arguments}')}", "dim")
        elif event.kind in _MARKS:
            mark, style = _MARKS[event.kind]
            show_notice(f"{mark} {one_line(event.text)}", style)
        if event.kind in ("retry", "failed"):
            self._draft = ""
        self._notices(event)

    def draft(self, text: str) -> None:
        self._draft = text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        # Lines that scroll off the screen could not be taken back.
        height = max(1, console.height - 3)
        tail = printable(self._draft[-height * options.max_width :])
        if tail:
            yield from Text(tail, "italic").wrap(console, options.max_width)[-height:]
        status = [self._doing, "draft, not yet checked" * bool(tail), "Esc stops" * sys.stdin.isatty()]
        self._spinner.update(text=Text(" · ".join(filter(None, status)), "dim"))
        yield self._spinner


@contextmanager
def stop_keys() -> Iterator[None]:
    """Esc interrupts as Ctrl-C does. Whatever else is typed meanwhile is kept for the next prompt."""
    from prompt_toolkit.input import create_input
    from prompt_toolkit.input.typeahead import store_typeahead
    from prompt_toolkit.keys import Keys

    keyboard, ended = create_input(), threading.Event()

    def listen() -> None:
        is_stopping = False
        while not ended.wait(_KEY_PAUSE):
            # An arrow key begins as Esc does, so Esc is known only once nothing has followed it.
            presses = keyboard.read_keys() or keyboard.flush_keys()
            keys = [each.key for each in presses]
            if Keys.ControlC in keys or (keys[-1:] == [Keys.Escape] and not is_stopping):
                is_stopping = True
                _interrupt()
            elif Keys.Escape not in keys:
                store_typeahead(keyboard, presses)

    listener = threading.Thread(target=listen, daemon=True)
    with keyboard.raw_mode():
        listener.start()
        try:
            yield
        finally:
            ended.set()
            listener.join()


def drop_typeahead() -> None:
    from prompt_toolkit.input import create_input
    from prompt_toolkit.input.typeahead import clear_typeahead

    clear_typeahead(create_input())


def _interrupt() -> None:
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:  # a real signal also ends a wait for the network
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
