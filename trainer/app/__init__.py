"""The `trainer` command: its options, settings, daemon, terminal, doctor and benchmarks."""
