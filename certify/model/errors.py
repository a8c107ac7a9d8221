"""The ways in which a request or a certificate can fail."""


class InputError(ValueError):
    """The input is unusable. The message names the cause."""


class LimitExceeded(InputError):
    """The input may be fine, but it is past a stated limit."""


class Rejected(Exception):
    """A certificate does not prove its claim. The message gives the reason."""


def expect(condition: object, cause: str) -> None:
    if not condition:
        raise InputError(cause)


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)
