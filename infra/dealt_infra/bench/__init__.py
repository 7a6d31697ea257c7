"""The benchmarks: `python -m dealt_infra.bench`. docs/performance.md gives their method."""
