"""The two decorators that compile our code, and every use of numba's private options.

A *kernel* is called from Python. An *inlined* function is called only from compiled code. Neither
may allocate: without reference counts a hot loop runs twice as fast.
"""

import hashlib
import logging
import re
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCE_ROOT = Path(__file__).parent.parent
_OWN_IMPORT = re.compile(r"^from ([\w.]+) import (.*)", re.MULTILINE)
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Other threads run during a call."""
    dispatcher = _dispatcher(function, nogil=True)
    with suppress(RuntimeError):  # neither the install folder nor the user's cache is writable
        dispatcher._cache = _Cache(function)
    dispatcher.compile = _interruptible(dispatcher.compile)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """Compile into each caller, so that a small function with a good name costs nothing."""
    return cast(Function, _dispatcher(function, forceinline=True, no_cpython_wrapper=True))


def address_of(function: Callable[..., None], *arguments: object) -> int:
    """Where a kernel, compiled for arguments like these, lies in memory: see `call_at`."""
    dispatcher = cast(Any, function)
    signature = tuple(numba.typeof(argument) for argument in arguments)
    dispatcher.compile(signature)
    result = dispatcher.overloads[signature]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def _dispatcher(function: Callable[..., Any], **options: bool) -> Any:
    dispatcher = numba.njit(pipeline_class=_Compiler, **_OPTIONS, **options)(function)
    find_template = dispatcher.get_call_template
    # One version serves every narrow or constant integer, where numba would compile one for each.
    dispatcher.get_call_template = lambda types, keywords: find_template(
        tuple(_widened(each) for each in types), keywords
    )
    return dispatcher


def _widened(argument_type: Any) -> Any:
    plain = numba.types.unliteral(argument_type)
    is_narrow = isinstance(plain, numba.types.Integer) and plain.bitwidth < 64
    return numba.int64 if is_narrow else plain


def _interruptible(compile_signature: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """LLVM ignores Ctrl-C for seconds, so the main thread only waits while another compiles."""

    def compile_in_background(signature: Any) -> Any:
        if threading.current_thread() is not threading.main_thread():
            return compile_signature(signature)
        result: Future[Any] = Future()

        def work() -> None:
            try:
                result.set_result(compile_signature(signature))
            except BaseException as error:
                result.set_exception(error)

        worker = threading.Thread(target=work, daemon=True)
        worker.start()
        while worker.is_alive():
            worker.join(0.1)  # on Windows, Ctrl-C does not end a wait
        return result.result()

    return compile_in_background


class _RolledLoops(Lower):  # type: ignore[misc]
    """Our loops run a few times each. Unrolling them only adds branches to mispredict."""

    def pre_lower(self) -> None:
        super().pre_lower()
        self.function.attributes.add("optsize")


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):  # type: ignore[misc]
    _name = "pentomata_lowering"
    lowering_class = _RolledLoops


class _Compiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if each is NativeLowering else each, text) for each, text in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's cache, made to notice a change in any file that the kernel's file imports."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = _fingerprint(Path(function.__code__.co_filename))

    def load_overload(self, signature: Any, context: Any) -> Any:
        result = super().load_overload(signature, context)
        if result is None:
            _announce_compiling()
        return result

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError):  # a full disk costs only the next start-up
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
