"""Finds the program, and the user's runtimes for it. It imports none of them."""

import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from ._error import Error

BUNDLED = Path(__file__).with_name("_program") / "bin" / "layerheat"


def program() -> Path:
    """Return the wheel's program, unless LAYERHEAT names another, such as a checkout's."""
    path = Path(os.environ.get("LAYERHEAT", BUNDLED))
    if not path.is_file():
        raise Error(f"There is no program {path}. Reinstall LayerHeat, or name it in LAYERHEAT.")
    return path.absolute()


def package_folders(name: str) -> list[Path]:
    """Return a package's folders: several for a namespace package, and none if it is missing."""
    try:
        spec = find_spec(name)
    except ValueError:  # A test has replaced the package in sys.modules.
        return []
    return [Path(folder) for folder in spec.submodule_search_locations or []] if spec else []


def files_in(package: str, pattern: str) -> list[Path]:
    return [path for folder in package_folders(package) for path in sorted(folder.glob(pattern))]


def setting(package: str, file: str, pattern: str) -> str | None:
    """Search one of a package's source files for the pattern, and return its first group."""
    found = (re.search(pattern, path.read_text()) for path in files_in(package, file))
    return next((match[1] for match in found if match), None)


def runtimes() -> dict[str, str]:
    """Return the variables that name this environment's PyTorch, ONNX Runtime and CUPTI."""
    found = {}
    if version := setting("torch", "version.py", r"__version__\b.*= ['\"](\d+\.\d+)"):
        found["LAYERHEAT_TORCH_WORKER"] = version
    if libraries := files_in("onnxruntime", "capi/libonnxruntime.so.*"):
        found["LAYERHEAT_ONNXRUNTIME"] = str(libraries[0])
    cuda = setting("onnxruntime", "capi/build_and_package_info.py", r"cuda_version = ['\"](\d+)")
    if cuda == "13":
        found["LAYERHEAT_ORT_WORKER"] = "cuda13"
    if cuda and (libraries := files_in("nvidia", f"*/lib/libcupti.so.{cuda}")):
        found["LAYERHEAT_CUPTI"] = str(libraries[0])
    # Conda's PyTorch has only links in its own folder, and what it needs lies beside their targets.
    torch = [path.resolve().parent for path in files_in("torch", "lib/libtorch_cpu.so")]
    # The program puts these folders on the library path of its runtime workers only.
    if folders := [*torch, *files_in("nvidia", "*/lib")]:
        found["LAYERHEAT_RUNTIME_LIBRARIES"] = ":".join(map(str, folders))
    return found


def environment() -> dict[str, str]:
    """Return the variables that the program runs with. The user's values overrule ours."""
    if program() != BUNDLED.absolute():
        return dict(os.environ)
    return {
        **runtimes(),
        **os.environ,
        "LAYERHEAT_WHEEL": str(Path(sys.executable).with_name("layerheat")),
    }
