"""Changes to how numba makes machine code, so that it is made sooner and runs faster."""

from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from llvmlite import binding as llvm
from numba.core import base, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

# These serve `with`, `literally`, `literal_unroll`, array expressions, reference counts and
# reports.
_PASSES_WE_NEVER_NEED = (
    untyped_passes.WithLifting,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.NopythonRewrites,
    typed_passes.NoPythonSupportedFeatureValidation,
    typed_passes.IRLegalization,
    typed_passes.AnnotateTypes,
    typed_passes.DumpParforDiagnostics,
)

base._has_loc = lru_cache(base._has_loc)  # it would inspect a signature for every instruction
llvm.ffi.lib._lock._cblist.clear()  # and announce each call into LLVM, twice


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """A kernel with all that it calls, optimised once, as a whole."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _Fragment(_Library):
    """An inlined function. Only its callers become machine code."""

    codegen = SimpleNamespace(set_env=lambda _name, _environment: None)

    def _optimize_final_module(self) -> None:
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(self._final_module, self._codegen._pass_builder())

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        return 0


class _RolledLoops(Lower):  # type: ignore[misc]
    """Our loops run a few times each. Unrolling them only adds branches to mispredict."""

    def pre_lower(self) -> None:
        super().pre_lower()
        self.function.attributes.add("optsize")


@register_pass(mutates_CFG=False, analysis_only=False)
class _Lowering(NativeLowering):  # type: ignore[misc]
    _name = "pentomata_lowering"
    lowering_class = _RolledLoops

    def run_pass(self, state: Any) -> Any:
        library = _Fragment if state.flags.no_cpython_wrapper else _Library
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().run_pass(state)


class _Passes(PassManager):  # type: ignore[misc]
    """numba also times and announces each pass, and works out variables' lifetimes after many."""

    def _runPass(self, _index: int, step: Any, state: Any) -> None:
        step.analysis = self._analysis
        step.run_pass(state)


def compiler_with(lowering: type, without: tuple[type, ...] = ()) -> type:
    """numba's compiler, with another pass for turning typed code into LLVM's."""

    class Compiler(CompilerBase):  # type: ignore[misc]
        def define_pipelines(self) -> list[Any]:
            usual = DefaultPassBuilder.define_nopython_pipeline(self.state)
            pipeline = _Passes(usual.pipeline_name) if without else usual
            pipeline.passes = [
                (lowering if each is NativeLowering else each, text)
                for each, text in usual.passes
                if each not in without
            ]
            pipeline.finalize()
            return [pipeline]

    return Compiler


KernelCompiler = compiler_with(_Lowering, without=_PASSES_WE_NEVER_NEED)
