"""A rider's account: a bucket of their own, which keeps their saved games the same on every station."""
