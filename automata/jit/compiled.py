"""The two decorators that compile our code.

A *kernel* is called from Python. An *inlined* function is called only from compiled code. Neither
may allocate: without reference counts a hot loop runs twice as fast.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar, cast

import numba

from automata.jit.code_generation import KernelCompiler
from automata.jit.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Other threads run during a call."""
    dispatcher = _dispatcher(function, nogil=True)
    dispatcher._cache = KernelCache(function)
    dispatcher.compile = _interruptible(dispatcher.compile)
    return cast(Function, dispatcher)


def uncached_kernel(function: Function, explained: Callable[[Exception], Exception]) -> Function:
    """A kernel that calls a user's code. `explained` rewords an error in compiling it."""
    dispatcher = _dispatcher(function, nogil=True)
    compile_signature = _interruptible(dispatcher.compile)

    def compile_or_explain(signature: Any) -> Any:
        try:
            return compile_signature(signature)
        except Exception as error:
            raise explained(error) from error

    dispatcher.compile = compile_or_explain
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
    dispatcher = numba.njit(pipeline_class=KernelCompiler, **_OPTIONS, **options)(function)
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
