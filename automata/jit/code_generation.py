"""A change to the code that numba generates. Without it, that would only be slower."""

from typing import Any

from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering


class _RolledLoops(Lower):  # type: ignore[misc]
    """Our loops run a few times each. Unrolling them only adds branches to mispredict."""

    def pre_lower(self) -> None:
        super().pre_lower()
        self.function.attributes.add("optsize")


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):  # type: ignore[misc]
    _name = "pentomata_lowering"
    lowering_class = _RolledLoops


def compiler_with(lowering: type) -> type:
    """numba's compiler, with another pass for turning typed code into LLVM's."""

    class Compiler(CompilerBase):  # type: ignore[misc]
        def define_pipelines(self) -> list[Any]:
            pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
            pipeline.passes = [
                (lowering if each is NativeLowering else each, text)
                for each, text in pipeline.passes
            ]
            pipeline.finalize()
            return [pipeline]

    return Compiler


RolledLoopsCompiler = compiler_with(_Lowering)
