"""Run `auditwheel repair` on a wheel that brings its own C++ runtime.

auditwheel takes every symbol version that a file needs for one that the user's system must have.
But Qt needs a newer libstdc++, libgcc and zlib than any system has, so the wheel carries them. Here
only the versions of libraries that the wheel does not carry decide its tag.

Usage: python repair.py WHEEL FOLDER
"""

import sys
import zipfile
from collections.abc import Iterator
from pathlib import PurePath

from auditwheel import main, wheel_abi

wheel, folder = sys.argv[1:]
with zipfile.ZipFile(wheel) as archive:
    carried = {PurePath(name).name for name in archive.namelist()}
all_versions = wheel_abi.elf_find_versioned_symbols


def versions_of_the_system(elf: object) -> Iterator[tuple[str, str]]:
    return (each for each in all_versions(elf) if each[0] not in carried)


wheel_abi.elf_find_versioned_symbols = versions_of_the_system
# LibTorch is the user's. The start-up code of glibc 2.34's sysroot is marked for x86-64-v2.
options = ["--exclude", "libtorch*", "--exclude", "libc10*", "--disable-isa-ext-check"]
sys.argv[1:] = ["repair", "--wheel-dir", folder, *options, wheel]
sys.exit(main.main())
