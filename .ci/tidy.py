"""Run clang-tidy on every C++ file of a finished build, skipping those that passed as they are.

A pass is remembered under a hash of the file, the project headers it includes, its compiler
command and the linter's version and settings. The environments' paths hold their pins' hashes.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def project_includes(ninja: Path, build: Path) -> dict[Path, list[Path]]:
    """Map each object file to the project's files that went into it."""
    listing = subprocess.check_output([ninja, "-C", build, "-t", "deps"], text=True)
    includes: dict[Path, list[Path]] = {}
    for block in filter(str.strip, listing.split("\n\n")):
        head, *lines = block.splitlines()
        paths = ((build / line.strip()).resolve() for line in lines)
        includes[build / head.split(":")[0]] = sorted(p for p in paths if p.is_relative_to(ROOT))
    return includes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tidy", type=Path, help="the clang-tidy program")
    parser.add_argument("environment", type=Path, help="the environment that built the project")
    parser.add_argument("build", type=Path, help="the folder of the build")
    parser.add_argument("passes", type=Path, help="the folder in which passes are remembered")
    args = parser.parse_args()
    build = args.build.resolve()
    args.passes.mkdir(parents=True, exist_ok=True)
    target = "x86_64-conda-linux-gnu"
    flags = [
        f"--target={target}",
        f"--gcc-toolchain={args.environment}",
        f"--sysroot={args.environment / target / 'sysroot'}",
        f"-idirafter{args.environment / 'include'}",
        "-Wno-missing-designated-field-initializers",
        "-Wno-unknown-warning-option",
    ]
    command = [str(args.tidy), "--quiet", *(f"--extra-arg={flag}" for flag in flags)]
    includes = project_includes(args.environment / "bin" / "ninja", build)

    def passes(entry: dict[str, str]) -> bool:
        settings = {ROOT / ".clang-tidy", Path(entry["file"]).with_name(".clang-tidy")}
        files = [*sorted(filter(Path.exists, settings)), *includes[build / entry["output"]]]
        parts = [*command, entry["command"].replace(str(ROOT), ""), *map(digest, files)]
        mark = args.passes / hashlib.sha256("\n".join(parts).encode()).hexdigest()
        if not mark.exists():
            done = subprocess.run(
                [*command, "-p", build, entry["file"]], capture_output=True, text=True, check=False
            )
            if done.returncode != 0:
                print(done.stdout or done.stderr, flush=True)
                return False
            mark.touch()
        return True

    entries = json.loads((build / "compile_commands.json").read_text())
    # Of the files that the build writes, only those that gather the project's own are linted.
    sources = [
        entry
        for entry in entries
        if not Path(entry["file"]).is_relative_to(build) or "/Unity/" in entry["file"]
    ]
    sources.sort(key=lambda entry: -len(includes[build / entry["output"]]))  # The longest first.
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = sum(not ok for ok in pool.map(passes, sources))
    print(f"clang-tidy: {len(sources)} files, {failures} with findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
