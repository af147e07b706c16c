"""The exceptions that hexfray raises."""

from .result import Result


class HexfrayError(Exception):
    """The base of hexfray's errors."""


class ScenarioError(HexfrayError, ValueError):
    """A scenario, an override or a study's parameters are at fault. The text is that of `hexfray check`."""


class ExecutorError(HexfrayError, RuntimeError):
    """A job that was sent to an executor failed, or its worker has another build of hexfray."""


class IllegalCommandError(HexfrayError, ValueError):
    """The rules do not allow a command. The battle is as it was."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a study. `partial` is its result so far, if it has one."""

    def __init__(self, partial: Result | None = None) -> None:
        super().__init__()
        self.partial = partial
