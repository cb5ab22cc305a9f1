"""What the benchmarks set up and measure with."""
