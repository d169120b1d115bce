"""Whether a tree is running now. Its command holds a lock on the stream, which even a kill gives up."""

import fcntl
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from .run_folder import RunFolder


@contextmanager
def marked_live(folder: RunFolder) -> Iterator[None]:
    with ExitStack() as stack:
        # A run that cannot be recorded still runs.
        with suppress(OSError):
            fcntl.flock(stack.enter_context(folder.stream.open("ab")), fcntl.LOCK_EX)
        yield


def is_live(folder: RunFolder) -> bool:
    try:
        with folder.stream.open("rb") as stream:
            fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
