"""The command line: a thin file for each command, which imports its work only when it runs."""

import gc
import logging
import os
import sys
from contextlib import suppress
from typing import NoReturn

from pentomata._shadowing import check_nothing_hides_our_packages

FAILURE, BAD_INPUT, INTERRUPTED = 1, 2, 130


def main() -> NoReturn:
    gc.set_threshold(1_000_000)  # numba makes millions of objects, and hardly any garbage
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and we need none
    _silence_closed_streams()
    status = 0
    try:
        status = execute(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os._exit(0)
    except OSError as error:  # a normal exit would try to write the rest again
        os._exit(
            status if status else _fail(f"Cannot write the output: {error.strerror}.", FAILURE)
        )
    if status == INTERRUPTED:
        _say("Interrupted.")
        os._exit(status)  # a thread may still be compiling, and would hold up a normal exit
    try:
        sys.stderr.flush()
    except OSError:
        os._exit(status)  # a normal exit would fail on it too, and change the status
    gc.freeze()  # or the last collection walks all of them
    sys.exit(status)


def execute(arguments: list[str]) -> int:
    """Run a command and return its exit status. An expected failure prints one sentence."""
    try:
        check_nothing_hides_our_packages()
    except ImportError as error:
        return _fail(str(error), BAD_INPUT)

    from automata.support.clashes import refusing_clashes
    from automata.support.errors import InputError, PentomataError
    from automata.support.files import reason
    from pentomata.cli.commands import COMMANDS, UsageError, app_with

    _prepare_output()
    arguments = arguments or ["watch"]
    if arguments[0] in COMMANDS:
        app = app_with(arguments[:1])
    else:
        from pentomata.cli.app import app
    try:
        with refusing_clashes():
            status = app(arguments, prog_name="pentomata", standalone_mode=False)
    except UsageError as error:
        return _fail(error.format_message(), BAD_INPUT)
    except PentomataError as error:
        return _fail(str(error), BAD_INPUT if isinstance(error, InputError) else FAILURE)
    except MemoryError:
        return _fail("There is not enough memory for this.", FAILURE)
    except BrokenPipeError:
        raise
    except OSError as error:
        return _fail(f"{error.filename or 'The system reports'}: {reason(error)}.", FAILURE)
    return status if isinstance(status, int) else 0


def _silence_closed_streams() -> None:
    """Nobody listens to these. Left closed, their numbers would go to the next files opened."""
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:
            nowhere = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(nowhere, True)
            if name != "stdin":  # which stays None, so that reading it is refused
                setattr(sys, name, os.fdopen(nowhere, "w", encoding="utf-8", errors="replace"))


class _ToStandardError(logging.Handler):
    """Whichever stream that is just then: a status line puts its own in its place."""

    def emit(self, record: logging.LogRecord) -> None:
        _say(record.getMessage())


def _prepare_output() -> None:
    logger = logging.getLogger("pentomata")
    logger.handlers, logger.propagate = [_ToStandardError()], False
    logger.setLevel(logging.INFO)
    # Libraries log tracebacks of failures that we explain in a sentence.
    logging.basicConfig(handlers=[logging.NullHandler()])
    if hasattr(sys.stdout, "reconfigure"):  # pictures use box characters, whatever the code page
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def _fail(message: str, status: int) -> int:
    _say(f"pentomata: {message}")
    return status


def _say(message: str) -> None:
    with suppress(OSError):  # the exit status still tells
        sys.stderr.write(f"{message}\n")  # here, `print` may be the command of that name
        sys.stderr.flush()
