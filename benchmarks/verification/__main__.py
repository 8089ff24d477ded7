"""Measures the checks with the models that MIA_MODEL and MIA_JUDGE_MODEL name."""

import argparse
import json
from pathlib import Path

import yaml

from benchmarks.verification import begin, cases, conversations, replies


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.verification", description=__doc__)
    parser.add_argument("what", choices=["conversations", "replies", "begin"])
    parser.add_argument("file", type=Path, help="one of benchmarks/verification/sets, or BEGIN's TSV")
    parser.add_argument("--sample", type=int, choices=[1, 2, 3], default=3, help="which third of BEGIN")
    parser.add_argument("--parallel", type=int, default=4, help="how many to play side by side")
    parser.add_argument("--out", type=Path, help="write every turn there as JSON, to be read for misses")
    options = parser.parse_args()
    try:
        if options.what == "conversations":
            turns = conversations.play(conversations.load(options.file), options.parallel)
            table = conversations.table(turns)
        else:
            is_begin = options.what == "begin"
            scenes = begin.load(options.file, options.sample) if is_begin else cases.load(options.file)
            turns = replies.play(scenes, options.parallel)
            table = replies.table(turns)
    except (OSError, ValueError, yaml.YAMLError) as error:
        parser.error(str(error))
    print("| | English | Other languages |\n|---|---|---|")
    for name, cells in table.items():
        print(f"| {name} | {' | '.join(cells)} |")
    if options.out:
        options.out.write_text(json.dumps(turns, ensure_ascii=False, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
