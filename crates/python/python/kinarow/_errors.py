"""The exceptions and warnings."""


class KinarowError(ValueError):
    """Bad input. The call that raised it has changed nothing."""


class WrongTypeError(KinarowError, TypeError):
    """An argument of the wrong type, such as floats for actions."""


class RulesError(KinarowError):
    """Text that names no rules, or rules that cannot serve."""


class IllegalMoveError(KinarowError):
    """A move, an action or a choice that cannot be made."""


class PositionError(KinarowError):
    """Stones that are no position, or a position that cannot serve, such as a finished one."""


class ReadError(KinarowError):
    """A game that cannot be read, or is not legal."""


class WriteError(KinarowError):
    """A game that the format cannot show."""


class ReadWarning(UserWarning):
    """The reader had to assume something."""


class LossWarning(UserWarning):
    """The format cannot hold all that a game has, such as its names."""


def wrong_type(value: object, name: str, expected: str) -> WrongTypeError:
    return WrongTypeError(f"{name} must be {expected}, not {type(value).__name__}")
