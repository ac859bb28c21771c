"""Compiling users' code, which may be wrong in any way that Python code can be."""

import dis
import re
from collections.abc import Hashable, Iterator
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core import cgutils, errors, ir
from numba.core.bytecode import FunctionIdentity
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

from automata.jit.code_generation import compiler_with

LINE_FIELD = "_line"
"""The first field of a guarded method's `self`: the line that it has reached."""

MOST_BRANCHES = 10**8
"""In one call. Ctrl-C cannot stop compiled code, so an endless loop has to stop itself."""

_OPTIONS = {"boundscheck": True, "error_model": "python", "_nrt": True, "forceinline": True}
_LIBRARIES = ("numpy", "numba", "random")
_JARGON = re.compile(
    r"NameError: |(?<=Move)\(.*?\), int64, int64\)|\. Raised from .*| for '\$.*|: (i\d|%).*"
)


def guarded(
    function: FunctionType, returns: type | None = None, callers: tuple[FunctionType, ...] = ()
) -> Any:
    """Compile a function, and those that it calls, with Python's checks on indices and division.

    If `returns` is a named tuple, the function may return only that or None.
    """
    if function in callers:
        raise errors.TypingError(
            "A function cannot call itself",
            ir.Loc.from_function_id(FunctionIdentity.from_function(function)),
        )

    def usable(value: object) -> object:
        helper = _helper(value)
        return guarded(helper, None, (*callers, function)) if helper else value

    names, cells = _surroundings(function)
    twin = FunctionType(
        function.__code__,
        function.__globals__ | {name: usable(value) for name, value in names.items()},
        argdefs=function.__defaults__,
        closure=tuple(CellType(usable(value)) for value in cells),
    )
    vars(twin)["returns"] = returns
    return numba.njit(twin, pipeline_class=_GuardedCompiler, **_OPTIONS)


def fingerprint(value: object, callers: tuple[object, ...] = ()) -> Hashable:
    """Equal for two functions only if they compile alike, since globals become constants."""
    helper = _helper(value)
    if helper and helper not in callers:
        names, cells = _surroundings(helper)
        used = [*names.values(), *cells, *(helper.__defaults__ or ())]
        attributes = _names_in(helper.__code__, "LOAD_ATTR", "LOAD_METHOD")
        for module in [each for each in used if isinstance(each, ModuleType)]:
            used += [vars(module).get(name) for name in attributes]
        inside = tuple(fingerprint(each, (*callers, helper)) for each in used)
        return helper.__code__, helper.__code__.co_filename, inside
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, tuple):
        return tuple(fingerprint(each, callers) for each in value)
    return f"{type(value)} {value!r}"


def explain(error: Exception, function: FunctionType) -> str:
    """The gist of numba's page about a function that does not compile, and the user's line."""
    text, code = re.sub(r"\x1b\[\d+m", "", str(error)), function.__code__
    gist = next((line for line in text.splitlines() if line and "Failed in " not in line), "")
    if isinstance(error, KeyError):
        gist = f"self.{error.args[0]} is no number, flag or list of numbers that the strategy has"
    elif call := re.search(r">>> (.*)", text):
        gist = f"there is no compiled form of {call[1]}"
    gist = _JARGON.sub("", gist).strip(" :").removesuffix(".")

    file = re.split(r"[/\\]", code.co_filename)[-1]
    if place := re.search(rf'\b{re.escape(file)}(?:", line | \()(\d+)', text):
        line = int(place[1])
    else:  # for a name that it cannot find, numba gives no line
        name = re.search(r"'(\w+)'|$", text)[1]  # type: ignore[index]
        uses = (each for each in _instructions(code) if name and each.argval == name)
        line = next((each.positions.lineno for each in uses), code.co_firstlineno)
    return f"{gist[:1].lower()}{gist[1:200]} ({file}, line {line})"


def _helper(value: object) -> FunctionType | None:
    """A function of the user's. One that they have compiled is compiled again, with the guards."""
    function = value.py_func if numba.extending.is_jitted(value) else value  # type: ignore[attr-defined]
    package = str(getattr(function, "__module__", "")).partition(".")[0]
    return function if isinstance(function, FunctionType) and package not in _LIBRARIES else None


def _surroundings(function: FunctionType) -> tuple[dict[str, object], list[object]]:
    """The globals that a function names, and the values in its closure."""
    used = _names_in(function.__code__, "LOAD_GLOBAL")
    names = [name for name in used if name in function.__globals__]
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    return {name: function.__globals__[name] for name in names}, cells


def _names_in(code: CodeType, *operations: str) -> list[str]:
    return [each.argval for each in _instructions(code) if each.opname in operations]


def _instructions(code: CodeType) -> Iterator[Any]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


class _Guards(Lower):  # type: ignore[misc]
    def lower_inst(self, inst: Any) -> None:
        self._refuse_wrong_store(inst)
        self._refuse_wrong_result(inst)
        if isinstance(inst, ir.Assign) and getattr(inst.value, "op", "") == "getattr":
            is_array = isinstance(self.typeof(inst.value.value.name), types.Array)
            if is_array and inst.value.attr == "flat":
                raise errors.TypingError("'flat' has no checks; use ravel()", loc=inst.loc)
        first = next(iter(self.fndesc.argtypes), None)
        if isinstance(first, types.Record) and LINE_FIELD in first.fields:
            field = self.builder.bitcast(self.fnargs[0], cgutils.intp_t.as_pointer())
            self.builder.store(cgutils.intp_t(inst.loc.line), field)
        if isinstance(inst, ir.Branch | ir.Jump):
            self._count_branch()
        super().lower_inst(inst)

    def _refuse_wrong_store(self, inst: Any) -> None:
        if isinstance(inst, ir.SetAttr | ir.SetItem | ir.StaticSetItem):
            target = self.typeof(inst.target.name)
            if not isinstance(inst, ir.SetAttr):
                place = getattr(target, "dtype", None)
            elif isinstance(target, types.Record):
                place = target.typeof(inst.attr)
            else:
                raise errors.TypingError(f"{inst.attr!r} cannot be changed", loc=inst.loc)
            if isinstance(place, types.Array):  # numba would copy it without a look at its length
                why = f"A list cannot be replaced; fill it, as in self.{inst.attr}[:] = values"
                raise errors.TypingError(why, loc=inst.loc)
            is_fraction = isinstance(self.typeof(inst.value.name), types.Float)
            if is_fraction and isinstance(place, types.Integer | types.Boolean):
                why = "A fraction is stored where a whole number began; begin with 0.0, not 0"
                raise errors.TypingError(why, loc=inst.loc)

    def _refuse_wrong_result(self, inst: Any) -> None:
        wanted = self.func_ir.func_id.func.returns
        if wanted and isinstance(inst, ir.Assign) and getattr(inst.value, "op", "") == "cast":
            found = self.typeof(inst.value.value.name)
            found = found.type if isinstance(found, types.Optional) else found
            if found != types.none and getattr(found, "instance_class", None) is not wanted:
                why = (
                    f"It returns {types.unliteral(found)}, not a {wanted.__name__.lower()} or None"
                )
                raise errors.TypingError(why, loc=inst.loc)

    def _count_branch(self) -> None:
        builder = self.builder
        if not hasattr(self, "_branches"):
            self._branches = cgutils.alloca_once(builder, cgutils.intp_t)
            with builder.goto_entry_block():
                builder.store(cgutils.intp_t(0), self._branches)
        count = builder.add(builder.load(self._branches), cgutils.intp_t(1))
        builder.store(count, self._branches)
        with builder.if_then(builder.icmp_signed(">", count, count.type(MOST_BRANCHES)), False):
            self.call_conv.return_user_exc(builder, RuntimeError, ("a loop does not seem to end",))


@register_pass(mutates_CFG=True, analysis_only=False)
class _GuardedLowering(NativeLowering):  # type: ignore[misc]
    _name = "pentomata_guarded_lowering"
    lowering_class = _Guards


_GuardedCompiler = compiler_with(_GuardedLowering)
