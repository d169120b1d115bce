"""The operator's answers at the terminal."""

import os
import select
import sys
import termios
from collections.abc import Callable

from ..jobs import Handle, Routine, next_poll

_WORDS = {"y": True, "yes": True, "n": False, "no": False}
_REMARK = "it is "


class Keyboard:
    """Standard input, read without waiting."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say, self._typed = say, b""
        self._remarks: list[str] = []
        try:
            self._source: int | None = sys.stdin.fileno()
        except (AttributeError, OSError, ValueError):
            self._source = None

    @property
    def is_closed(self) -> bool:
        return self._source is None

    def forget(self) -> None:
        """A stray key must not approve a motion. What is piped in is meant, and is kept."""
        if self._source is not None and os.isatty(self._source):
            while self._line() is not None:
                pass
            self._typed = b""
            termios.tcflush(self._source, termios.TCIFLUSH)

    def answer(self) -> bool | None:
        """Yes or no, once either has been typed."""
        if (line := self._line()) is None:
            return None
        if line not in _WORDS:
            self._say("Please answer y or n.")
        return _WORDS.get(line)

    def remarks(self) -> list[str]:
        """The rest of each line that began with "it is", since this was last asked."""
        remarks, self._remarks = self._remarks, []
        return remarks

    def _line(self) -> str | None:
        """The next that is no remark."""
        while self._source is not None and select.select([self._source], [], [], 0)[0]:
            byte = os.read(self._source, 1)
            if byte == b"\n":
                line, self._typed = self._typed.decode(errors="replace").strip().lower(), b""
                if not line.startswith(_REMARK):
                    return line
                self._remarks.append(line.removeprefix(_REMARK))
                continue
            self._typed += byte
            self._source = self._source if byte else None
        return None


class TerminalOperator:
    """An operator who has only a keyboard. Where nobody can answer, the answer is no."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say, self._keyboard = say, Keyboard(say)

    def ask(self, question: str, clicks: bool = False) -> Handle[bool]:
        return Routine(self._converse(f"{question} [y/n{'; this robot takes no clicks' if clicks else ''}]"))

    def remarks(self) -> list[str]:
        return self._keyboard.remarks()

    async def _converse(self, prompt: str) -> bool:
        self._keyboard.forget()
        self._say(prompt)
        while (answer := self._keyboard.answer()) is None and not self._keyboard.is_closed:
            await next_poll()
        return bool(answer)
