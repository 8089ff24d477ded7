"""Replies of BEGIN (Dziri, Rashkin, Linzen and Reitter), which people labelled as supported or not."""

import csv
import random
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.verification.cases import Case, Scene

_SAMPLE = 150
_KINDS = {"Fully attributable": "cited answer", "Not fully attributable": "invented detail"}


def load(path: Path, sample: int) -> list[Scene]:
    """Each passage is a note, which the reply cites in strict mode. No two samples share a reply."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["begin_label"] in _KINDS]
    random.Random(0).shuffle(rows)
    return [_scene(number, row) for number, row in enumerate(rows)][(sample - 1) * _SAMPLE : sample * _SAMPLE]


def _scene(number: int, row: dict[str, str]) -> Scene:
    reply = f"{row['response']} [@Reference]"
    case = Case(ask=row["message"], reply=reply, mode="strict", calls=[["read_notes"]])
    return Scene(
        user=f"reader{number}",
        now=datetime(2026, 1, 1, tzinfo=UTC),
        facts=[],
        messages=[],
        notes={"Reference": row["knowledge"]},
        cases={_KINDS[row["begin_label"]]: [case]},
    )
