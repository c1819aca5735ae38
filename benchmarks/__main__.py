"""Run the benchmarks named on the command line, or all of them, and print a Markdown table."""

import os
import sys
import tempfile
from importlib import import_module

GROUPS = (
    "startup",
    "keys",
    "show",
    "engine",
    "skirmishes",
    "fleets",
    "campaigns",
    "post",
    "keystrokes",
    "release",
    "imports",
    "results",
    "ships",
    "write_up",
    "roster",
    "scale",
)


def main() -> None:
    print("| Measure | Ours | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    for group in sys.argv[1:] or GROUPS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["CAMPAIGN_SAVES"] = folder
            for result in import_module(f"benchmarks.{group}").run():
                print(result.row(), flush=True)


if __name__ == "__main__":
    main()
