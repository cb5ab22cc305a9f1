"""The one error that is the user's to fix."""


class UserError(Exception):
    """A bad option, file or port. The message is one line with the cause and the fix; the exit code is 2."""
