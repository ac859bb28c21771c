"""Two changes to the code that numba generates. Without them it would only be slower."""

from typing import Any, TypeVar

import numba
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering
from numba.extending import models, register_model, typeof_impl

Bundle = TypeVar("Bundle", bound=type)


def passed_whole(bundle: Bundle) -> Bundle:
    """For a large NamedTuple. numba would pass each field of each array on its own, and spend
    a fifth of its compiling time on that."""

    @typeof_impl.register(bundle)  # type: ignore[untyped-decorator]
    def _typeof(value: Any, _context: Any) -> Any:
        return _WholeTuple([numba.typeof(field) for field in value], bundle)

    return bundle


class _WholeTuple(numba.types.NamedTuple):  # type: ignore[misc]
    pass


@register_model(_WholeTuple)
class _WholeTupleModel(models.TupleModel):  # type: ignore[misc]
    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, _builder: Any, value: Any) -> Any:
        return value

    from_argument = as_argument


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
