"""The exceptions that styleseam raises on purpose."""


class StyleseamError(Exception):
    """A failure with a stable `code` for programs and a one-line `message` naming the input and cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class InputError(StyleseamError):
    """A document or data set that cannot be used. The command exits with 1."""


class ModelError(StyleseamError):
    """A model folder that is damaged or too new. The command exits with 1."""


class OutputError(StyleseamError):
    """A result that could not be written. The command exits with 1."""


class UsageError(StyleseamError, ValueError):
    """A wrong call: a bad option, an unknown name or a missing extra. The command exits with 2."""
