"""The `mia` command."""

import io
import logging
import sys

from mia.channels.cli.output import show_error
from mia.errors import MiaError


def main() -> None:
    from mia.channels.cli.app import app  # the commands import this package

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows can't encode every character
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    try:
        app()
    except MiaError as error:
        show_error(error)
        raise SystemExit(1) from error
