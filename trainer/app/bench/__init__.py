"""`trainer bench`: every performance figure, beside a baseline from the same run."""
