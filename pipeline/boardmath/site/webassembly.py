"""Turning a compiled entry point into WebAssembly, from the code that LLVM optimised for this machine."""

import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import llvmlite.binding as llvm
from filelock import FileLock

from boardmath.core.bundled import user_cache
from boardmath.core.kernels import kernels_for_webassembly
from boardmath.core.source_hash import code_hash, hash_of
from boardmath.errors import BuildError
from boardmath.site.programs import installed, started

LLD = "20"
ENTRY = "entry"
IMPORTS = ("exp", "log", "pow", "__multi3")
"""What `engine/worker.js` supplies."""
STACK_BYTES = 1 << 20
_TRIPLE, _FEATURES = "wasm32-unknown-unknown", "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"
_ADVICE = "Build again when conda-forge can be reached, or build with --no-reports."

_MENDS = {
    # LLVM's WebAssembly back end aborts on these.
    r"\bnoimplicitfloat\b": "nounwind",
    r"= common ": "= internal ",
    r'"target-(cpu|features)"="[^"]*"': "nounwind",
    # Records are never freed, so nothing need count references to them.
    r"(?m)^ *(tail )?call [^\n]*@NRT_(incref|decref)\([^\n]*$": "",
}


def webassembly(dispatcher: Any, signature: tuple[Any, ...], notify: Callable[[str], None]) -> bytes:
    """The module exports `ENTRY`, with numba's own arguments. It is kept in the user's cache."""
    version = hash_of(code_hash(dispatcher.__module__), code_hash(__name__), llvm.llvm_version_info)
    file = user_cache() / "compiled" / "webassembly" / f"{dispatcher.__name__}-{version[:16]}.wasm"
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            linker = _linker(notify)
            dispatcher.compile(signature)
            with TemporaryDirectory(dir=file.parent) as scratch:
                _link(linker, _object_code(dispatcher.overloads[signature]), Path(scratch)).replace(file)
    return file.read_bytes()


def _linker(notify: Callable[[str], None]) -> Path:
    try:
        return installed("lld", LLD, notify) / "bin" / "wasm-ld"
    except Exception as error:  # the installer has no common base for its errors
        raise BuildError(f"Can't install lld, which links the site's engines: {error}\n{_ADVICE}") from error


def _object_code(compiled: Any) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES, opt=2, reloc="static"
    )
    text = str(compiled.library._get_module_for_linking())  # which survives numba's cache
    if "vscale" in text:
        raise BuildError(
            "This processor's vectors don't suit WebAssembly. Set NUMBA_CPU_NAME=generic, and build again."
        )
    for pattern, replacement in _MENDS.items():
        text = re.sub(pattern, replacement, text)
    module = llvm.parse_assembly(text)
    kernels = llvm.parse_assembly(kernels_for_webassembly(each.name for each in module.functions))
    for each in module, kernels:
        each.triple, each.data_layout = _TRIPLE, str(machine.target_data)
    module.link_in(kernels)
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration:
            each.linkage = "internal"
    entry = module.get_function(compiled.fndesc.mangled_name)
    entry.name, entry.linkage = ENTRY, "external"
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options())
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, builder)
    return bytes(machine.emit_object(module))


def _link(linker: Path, code: bytes, folder: Path) -> Path:
    (folder / "engine.o").write_bytes(code)
    (folder / "imports").write_text("\n".join(IMPORTS), encoding="utf-8")
    options = [
        "--no-entry",
        "--allow-undefined-file=imports",
        "--strip-all",
        f"--export={ENTRY}",
        "--export=__heap_base",
    ]
    command = [str(linker), *options, "-z", f"stack-size={STACK_BYTES}", "engine.o", "-o", "engine.wasm"]
    with started("wasm-ld", command, folder) as output:
        output()
    return folder / "engine.wasm"
