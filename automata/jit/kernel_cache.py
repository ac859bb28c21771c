"""Where compiled kernels are kept, and when they are out of date."""

import hashlib
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache

_SOURCE_ROOT = Path(__file__).parents[2]
_OWN_IMPORT = re.compile(r"^from ([\w.]+) import (.*)", re.MULTILINE)


class KernelCache(FunctionCache):  # type: ignore[misc]
    """numba's cache, made to notice a change in any file that the kernel's file imports."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = _fingerprint(Path(function.__code__.co_filename))

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            result = super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            result = None
            with suppress(OSError):
                self.flush()  # or saving would trip over the same index
        if result is None:
            _announce_compiling()
        return result

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):  # a full disk or a damaged index costs only the next start-up
            super().save_overload(signature, result)


@cache
def _announce_compiling() -> None:
    logging.getLogger("pentomata").info("Compiling for first use; this takes a few seconds, once.")


@cache
def _fingerprint(source: Path) -> str:
    sources = [source]
    for path in sources:
        sources += [imported for imported in _imported_sources(path) if imported not in sources]
    digest = hashlib.sha256(f"bounds checks: {numba.config.BOUNDSCHECK}".encode())
    for path in sources:
        digest.update(path.read_bytes())
    return digest.hexdigest()


@cache
def _imported_sources(source: Path) -> list[Path]:
    """The files that `from ... import` lines name, among those installed beside this package."""
    candidates = []
    for module, names in _OWN_IMPORT.findall(source.read_text(encoding="utf-8")):
        path = _SOURCE_ROOT.joinpath(*module.split("."))
        if not module.startswith(("numba", "numpy", "llvmlite")):
            candidates += [path, *(path / name for name in re.findall(r"\w+", names))]
    files = (path.with_suffix(".py") for path in dict.fromkeys(candidates))
    return [path for path in files if path.is_file()]
