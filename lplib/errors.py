"""How lplib tells its user about a problem or an assumption."""

import logging
from collections.abc import Collection
from importlib.util import find_spec
from numbers import Integral


class InputError(ValueError):
    """A problem that the user can mend. The command line shows it without a traceback."""


class LimitError(InputError):
    """Work that was refused or stopped because it needs too much memory or time."""


def note(message: str) -> None:
    """Say what was assumed or dropped: on stderr, unless the ``lplib`` logger is set otherwise."""
    logging.getLogger("lplib").warning("note: %s", message)


def require_extra(extra: str, *modules: str) -> None:
    """Name the install command if any of an optional extra's modules is missing."""
    if any(find_spec(module) is None for module in modules):
        raise InputError(
            f'This needs lplib\'s {extra} extra. Run pip install ".[{extra}]" in a clone, or '
            f"install the wheel again with [{extra}] after its name."
        )


def require_choice(what: str, value: object, choices: Collection[str]) -> None:
    """Refuse a misspelt name, listing the right ones."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"Unknown {what} {value!r}. Choose from: {', '.join(choices)}.")


def require_whole(what: str, value: object, least: int = 1) -> None:
    """Refuse anything but a whole number of at least ``least``."""
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise InputError(f"{what} must be a whole number of at least {least}, not {value!r}.")
