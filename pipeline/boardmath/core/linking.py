"""Makes numba optimise a program once, as a whole.

Left alone, it optimises and emits each function together with all that the function calls, so code that is
ten calls deep is compiled ten times. Here the parts stay as they are until they are linked into an entry
point. `pipeline_class` confines this to our own functions, but the two libraries lean on numba's internals.
If a release changes those, the hooks are never called, the work is merely slower, and a test says so.
`benchmarks/compiling.py` measures what each piece gains.
"""

from typing import Any

from numba.core import codegen, compiler

_Library: Any = codegen.JITCodeLibrary
_Compiler: Any = compiler.Compiler


class _Arguments(tuple[Any, ...]):
    """numba spells out the argument types at every pass, and a game's record has hundreds of fields."""

    def __str__(self) -> str:
        return f"{len(self)} arguments"


class _Part(_Library):  # type: ignore[misc]
    attributes: tuple[str, ...] = ()

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()
        for function in _defined(self._shared_module, "external"):
            function.linkage = "linkonce_odr"
            for attribute in self.attributes:
                function.add_function_attribute(attribute)
        # No machine code is emitted for a function with this linkage.
        for function in _defined(self._final_module):
            function.linkage = "available_externally"


class _Whole(_Library):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        # Once LLVM knows every caller of a part, it can drop the part's error checks and unused arguments.
        for function in _defined(self._final_module, "linkonce_odr"):
            function.linkage = "internal"
        super()._optimize_final_module()


def _defined(module: Any, linkage: str | None = None) -> list[Any]:
    return [f for f in module.functions if not f.is_declaration and linkage in (None, f.linkage.name)]


def _compiler_with(library: type, attributes: tuple[str, ...] = ()) -> type:
    class Compiler(_Compiler):  # type: ignore[misc]
        def compile_extra(self, function: Any) -> Any:
            self.state.args = _Arguments(self.state.args)
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.attributes = attributes
            self.state.library.enable_object_caching()
            return super().compile_extra(function)

    return Compiler


def part_compiler(*attributes: str) -> type:
    """For a function that only compiled code calls. The attributes are LLVM's."""
    return _compiler_with(_Part, attributes)


def entry_compiler() -> type:
    return _compiler_with(_Whole)
