"""The `mia` command."""

import gc
import io
import logging
import sys

from mia.errors import MiaError


def main() -> None:
    # Imports create many long-lived objects, which the garbage collector would scan again and again.
    gc.set_threshold(50_000)
    from mia.channels.cli.app import app
    from mia.channels.cli.output import show_error

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows can't encode every character
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    try:
        app()
    except MiaError as error:
        show_error(error)
        raise SystemExit(1) from error
