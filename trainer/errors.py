"""The one error that is the user's to fix."""


class UserError(Exception):
    """A bad option, file or port. The message is one line with the cause and the fix; the exit code is 2.

    `code` is for programs, which must not branch on the wording. A subclass may set its own.
    """

    code = "refused"

    def __init__(self, *args: object, code: str | None = None) -> None:
        super().__init__(*args)
        if code:
            self.code = code
