"""Training plans. Each day's ride is worked out afresh from what has been ridden. It knows no database."""
