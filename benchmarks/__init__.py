"""Speed and memory, each measured beside a baseline in the same run. Run `python -m benchmarks`."""
