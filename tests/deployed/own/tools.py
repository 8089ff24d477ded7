import os
from pathlib import Path

import mia


@mia.tool
def locker_code() -> str:
    """Look up the code of the office's locker."""
    return f"The locker code is {os.environ['LOCKER_CODE']}."


@mia.tool(writes=True, ask=True)
def append_line(path: str, line: str) -> None:
    """Add a line to a file."""
    with Path(path).open("a") as file:
        print(line, file=file)
