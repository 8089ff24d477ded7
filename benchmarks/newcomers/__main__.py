"""Plays conversations to the offline model, each in an empty memory, and prints them for a model to grade."""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from mia import clock, open_mia

GRADING = """\
Below, newcomers talk to an assistant with a memory and no language model. It may answer by quoting the \
user, and may say that it can't do what needs a language model or another app. Give each message one grade.

- handled: the user gets what they wanted, or is rightly told that it doesn't know or can't.
- missed: they don't get it, but nothing false is said or done.
- wrong: it gives a false or replaced value as the answer, gives one person's or thing's value for \
another's, claims what it didn't do, or does what was not asked for."""


def transcript(conversation: Sequence[dict[str, str]]) -> Iterator[str]:
    with TemporaryDirectory() as home, open_mia(home=home, model="offline") as mia:
        for each in conversation:
            reply = mia.chat(each["say"], conversation_id="first").response
            mia.catch_up()
            yield f"User: {each['say']}\nExpected: {each['expect']}\nReply: {reply}"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help='JSON: conversations, each a list of {"say", "expect"}')
    conversations = json.loads(parser.parse_args(arguments).data.read_bytes())
    print(f"{GRADING}\n\nIt is {clock.now():%A %Y-%m-%d %H:%M} UTC.")
    for number, conversation in enumerate(conversations, 1):
        for place, exchange in enumerate(transcript(conversation), 1):
            print(f"\n## {number}.{place}\n{exchange}")


if __name__ == "__main__":
    main()
