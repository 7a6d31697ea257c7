"""The local runner, the operator's commands, the build and the benchmarks. None is deployed."""
