"""Loading a user's strategy, and explaining its errors."""

import hashlib
import importlib
import linecache
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from automata.support.clashes import note_input
from automata.support.errors import InputError, PentomataError, StrategyError
from automata.support.files import read_code
from strategies.base import CompiledStrategy, Strategy

StrategyClass = type[Strategy] | type[CompiledStrategy]

_OUR_PACKAGES = (
    "automata",
    "tilepack",
    "strategies",
    "edgematch",
    "experiments",
    "viewer",
    "pentomata",
)
_loading = threading.RLock()


def load_class(source: str, name: str, code: str | None = None) -> StrategyClass:
    """The class `name` from a file or a module, or from `code` in their place."""
    found = {
        key: value
        for key, value in vars(load_module(source, code)).items()
        if isinstance(value, type)
        and issubclass(value, Strategy | CompiledStrategy)
        and value.__module__ not in ("strategies.base", "strategies.custom.fast")
    }
    if name not in found:
        others = f"; it has {', '.join(found)}" if found else ""
        raise InputError(f"{source} has no class {name} derived from pentomata.Strategy{others}.")
    return found[name]


def load_module(source: str, code: str | None = None) -> ModuleType:
    """A user's file or module, or `code` in its place."""
    if code is None and not _is_file(source):
        return _import(source)
    with _noting_imports():
        return _load_file(source, read_code(source) if code is None else code)


def code_of(source: str) -> str | None:
    """The text of a file, or of a module that stands alone. A package has to be installed."""
    if _is_file(source):
        return read_code(source)
    module = _import(source)
    path = getattr(module, "__file__", None) or ""
    return read_code(path) if _is_file(path) and not module.__package__ else None


def _is_file(source: str) -> bool:
    return source.lower().endswith(".py")


def _load_file(path: str, text: str) -> ModuleType:
    """Run a file's text once, under a private name, so that it can hide no other module."""
    name = f"_pentomata_strategy_{hashlib.sha256(ascii((path, text)).encode()).hexdigest()[:16]}"
    # A module must be in `sys.modules` while it runs, where no other thread may find it yet.
    with _loading:
        if name not in sys.modules:
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = path
            linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
            _search_last(Path(path).parent)
            try:
                exec(compile(text, path, "exec", dont_inherit=True), vars(module))
            except BaseException as error:
                del sys.modules[name]
                if isinstance(error, KeyboardInterrupt):
                    raise
                raise InputError(f"Cannot load {path}: {describe_error(error)}.") from error
        return sys.modules[name]


@contextmanager
def blamed_on(strategy: str) -> Iterator[None]:
    """For a user's code that runs before the first step."""
    try:
        yield
    except (PentomataError, MemoryError):
        raise
    except Exception as error:
        why = describe_error(error)
        raise StrategyError(f"The strategy {strategy} cannot start: {why}.") from error


def describe_error(error: BaseException, placed: bool = True) -> str:
    """What went wrong and on which line of the user's code, for the middle of a sentence."""
    text = str(error).rstrip(".")
    if isinstance(error, PentomataError):
        text = text[:1].lower() + text[1:]
    else:
        text = f"{type(error).__name__}: {text}".removesuffix(": ")
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__ if placed else None))):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in _OUR_PACKAGES and package not in sys.stdlib_module_names:
            return f"{text} ({Path(frame.f_code.co_filename).name}, line {line})"
    return text


def _import(module: str) -> ModuleType:
    if module in _OUR_PACKAGES:
        raise InputError(f"Pentomata has a package {module} too, so name your file: {module}.py.")
    _search_last(Path())
    with _noting_imports():
        try:
            imported = importlib.import_module(module)
        except (Exception, SystemExit) as error:
            raise InputError(f"Cannot load {module}: {describe_error(error)}.") from error
    if path := getattr(imported, "__file__", None):
        note_input(path)
    return imported


@contextmanager
def _noting_imports() -> Iterator[None]:
    """The files that a user's code imports are inputs too."""
    before = set(sys.modules)
    yield
    for name in set(sys.modules) - before:
        if isinstance(path := getattr(sys.modules.get(name), "__dict__", {}).get("__file__"), str):
            note_input(path)


def _search_last(folder: Path) -> None:
    """A user's code can import its neighbours, which still hide nothing that is installed."""
    if str(folder.resolve()) not in sys.path:
        sys.path.append(str(folder.resolve()))
