"""The errors that users can mend. Each message names the cause and the cure."""

import shlex
import sys
from pathlib import Path


class MunseoError(Exception):
    """Bad input or usage. The command line prints the message and exits with `exit_code`."""

    exit_code = 2


class MissingDependency(MunseoError):
    """A program or an optional package is not installed."""

    exit_code = 3


class Unreadable(MunseoError):
    """One document cannot be used. In a run it costs that document alone."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


def as_argument(path: Path) -> str:
    """A path as it must be typed in a command that a message suggests."""
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
