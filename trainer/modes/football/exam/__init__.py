"""The reading test: the same kind of scene again and again, with questions and nothing else."""
