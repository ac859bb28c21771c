"""The errors that users see. Each message is one sentence that names the cause."""


class PentomataError(Exception):
    """A failure that its message explains in full."""


class InputError(PentomataError, ValueError):
    """A board, option, file or request that cannot be used."""


class FileInUse(InputError):
    """A file cannot be replaced just now. A later try may work."""


class StrategyError(PentomataError):
    """A user's strategy raised an error or asked for something that the rules forbid."""


class Stuck(PentomataError, IndexError):
    """There is nothing to choose from. Raised inside a step, it ends the run as `stuck`."""
