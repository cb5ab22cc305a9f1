"""Kept apart from the loader, so that the command line can catch it without importing pydantic."""


class TableError(Exception):
    """A shipped table has been edited into something that cannot be read."""
