"""Where compiled kernels are kept, and when they are out of date.

A file's name is a digest of all that went into its code, and it is written whole or not at all. So
there is no index, and no failed, killed or concurrent write can make a name lead to other code.
"""

import hashlib
import logging
import pickle
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, runtime, serialize

from automata.support.files import replacing

_SOURCE_ROOT = Path(__file__).parents[2]
_OWN_IMPORT = re.compile(r"^from ([\w.]+) import (\([^)]*|.*)", re.MULTILINE)
_STARTED = time.time()
_SECONDS_TO_KEEP_OLD_CODE = 7 * 24 * 3600
_CHECKSUM_BYTES = 32


class KernelCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):  # whatever is wrong with the file, compiling again mends it
            stored = self._file(signature, context).read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == hashlib.sha256(code).digest():
                arguments, parts = pickle.loads(code)
                if arguments == tuple(signature):
                    runtime.rtsys.initialize(context)  # all that loading needs of numba's set-up
                    return compiler.CompileResult._rebuild(context, *parts)
        _announce_compiling()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # addresses that hold only in this process
            return
        with suppress(Exception):  # a full disk costs only the next start-up
            file = self._file(signature, result.target_context)
            code = serialize.dumps((tuple(signature), result._reduce()))
            file.parent.mkdir(parents=True, exist_ok=True)
            with replacing(file, patience=0) as scratch:
                scratch.write_bytes(hashlib.sha256(code).digest() + code)
            _remove_old_versions(file)

    def _file(self, signature: Any, context: Any) -> Path:
        function = self._function
        folder = numba.config.CACHE_DIR or _writable_folder(function)
        closure = [cell.cell_contents for cell in function.__closure__ or ()]
        machine = sys.version, numba.__version__, context.codegen().magic_tuple()
        variant = machine, numba.config.BOUNDSCHECK, signature, function.__code__.co_firstlineno
        digest = hashlib.sha256(repr(variant).encode() + serialize.dumps(closure)).hexdigest()
        version = _fingerprint(Path(function.__code__.co_filename))
        return Path(
            folder, f"{function.__module__}.{function.__name__}-{version}-{digest[:16]}.nbc"
        )


def _writable_folder(function: Callable[..., Any]) -> str:
    """The `__pycache__` beside the function's file, or else the user's cache."""
    return str(caching.CompileResultCacheImpl(function).locator.get_cache_path())


def _remove_old_versions(file: Path) -> None:
    kernel, version, _ = file.name.rsplit("-", 2)
    for other in file.parent.glob(f"{kernel}-*.nbc"):
        age = time.time() - other.stat().st_mtime
        if version not in other.name and age > _SECONDS_TO_KEEP_OLD_CODE:
            other.unlink()


@cache
def _announce_compiling() -> None:
    logging.getLogger("pentomata").info("Compiling for first use; this takes a few seconds, once.")


@cache
def _fingerprint(source: Path) -> str:
    """A digest of a file and of all that it imports. numba alone would miss a changed callee."""
    sources, digest = [source], hashlib.sha256()
    for path in sources:
        text, imported = _read_source(path)
        digest.update(text.encode())
        sources += [each for each in imported if each not in sources]
    return digest.hexdigest()[:16]


@cache
def _read_source(source: Path) -> tuple[str, list[Path]]:
    """Its text, and the files of ours that its `from ... import` lines name."""
    text, candidates = source.read_text(encoding="utf-8"), []
    if _STARTED < source.stat().st_mtime <= time.time():
        text += str(_STARTED)  # the code in memory may be older than this text, so share nothing
    for module, names in _OWN_IMPORT.findall(text):
        package = module.partition(".")[0]
        if package not in ("numba", "numpy", "llvmlite", *sys.stdlib_module_names):
            path = _SOURCE_ROOT.joinpath(*module.split("."))
            inside = re.findall(r"\w+", names) if path.is_dir() else ()
            candidates += [path, *(path / name for name in inside)]
    files = (path.with_suffix(".py") for path in dict.fromkeys(candidates))
    return text, [path for path in files if path.is_file()]
