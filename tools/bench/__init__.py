"""The benchmarks: `python -m tools.bench`. docs/performance.md gives their method."""
