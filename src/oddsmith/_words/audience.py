"""Who is reading. Advice about flags is for the command line and Python, and would only puzzle a pupil in the lab."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_has_flags = ContextVar("has_flags", default=True)


def has_flags() -> bool:
    """Whether the reader can act on advice that names a flag, such as `--set`."""
    return _has_flags.get()


@contextmanager
def without_flags() -> Iterator[None]:
    """Sentences made inside this block name no flags."""
    token = _has_flags.set(False)
    try:
        yield
    finally:
        _has_flags.reset(token)
