"""Draws the figures that `recall` and `speed` wrote with --json. It needs matplotlib."""

import argparse
import json
from importlib import import_module
from pathlib import Path
from typing import Any


def _bars(axes: Any, title: str, values: dict[str, float], label: str) -> None:
    colours = ["#2563eb" if name.startswith("Mia") else "#9ca3af" for name in values]
    axes.bar_label(axes.barh(list(values), list(values.values()), color=colours), fmt=label, padding=3)
    axes.set_title(title, loc="left", fontsize=11)
    axes.invert_yaxis()
    axes.margins(x=0.2)
    axes.spines[["top", "right"]].set_visible(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("recall", "speed", "image"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    recall, speed = (json.loads(path.read_text()) for path in (options.recall, options.speed))
    figure = import_module("matplotlib.figure").Figure(figsize=(10, 2.8), layout="constrained")
    left, right = figure.subplots(1, 2)
    _bars(
        left, "Evidence recall@10, held out", {name: row["held out"] for name, row in recall.items()}, "%.3f"
    )
    _bars(right, "Median search, ms of CPU", {name: row["p50 ms"] for name, row in speed.items()}, "%.0f")
    figure.savefig(options.image, dpi=120)


if __name__ == "__main__":
    main()
