"""Reads the prompts, preferring the user's own files to those that ship with Mia."""

import re
from pathlib import Path
from typing import Literal

from mia.errors import InvalidInput
from mia.language.encoding import decode

Mode = Literal["assistant", "strict"]
"""Each has a system prompt of its name."""

_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")


def shipped_prompts() -> Path:
    """The prompts folder: inside the package once it is built, or at the root of a checkout."""
    package = Path(__file__).resolve().parent
    return package / "prompts" if (package / "prompts").is_dir() else package.parents[2] / "prompts"


class Prompts:
    def __init__(self, overrides: Path | None = None) -> None:
        self._templates = _read(shipped_prompts())
        if overrides and not overrides.is_dir():
            raise InvalidInput(f"MIA_PROMPTS: {overrides} is not a folder.")
        for name, template in _read(overrides).items() if overrides else ():
            if name not in self._templates:
                raise InvalidInput(f"MIA_PROMPTS: {name}.md is none of {'.md, '.join(self._templates)}.md.")
            known = set(_PLACEHOLDER.findall(self._templates[name]))
            if unknown := set(_PLACEHOLDER.findall(template)) - known:
                offered = ", ".join(sorted(known)) or "none"
                raise InvalidInput(
                    f"MIA_PROMPTS: {name}.md uses {{{{{min(unknown)}}}}}. It can use: {offered}."
                )
            self._templates[name] = template

    def render(self, name: str, **values: str) -> str:
        """Fill in the placeholders in one pass, so that a placeholder inside a value stays text."""
        return _PLACEHOLDER.sub(lambda found: values[found[1]], self._templates[name]).strip()


def _read(folder: Path) -> dict[str, str]:
    files = (file for file in sorted(folder.rglob("*.md")) if file.name != "README.md")
    return {file.relative_to(folder).with_suffix("").as_posix(): decode(file.read_bytes()) for file in files}
