"""Unpack ONNX Runtime's GPU wheel with the kernels of one compute capability only.

The others become zeros, which leaves the library valid and lets it compress to an eighth.

Usage: python trim_onnxruntime.py WHEEL CAPABILITY FOLDER
"""

import re
import struct
import sys
import zipfile
from pathlib import Path

FAT_BINARY = struct.pack("<IHH", 0xBA55ED50, 1, 16)  # Its magic number, version and header size.


def trim(library, wanted):
    kept = end = 0
    while (start := library.find(FAT_BINARY, end)) >= 0:
        entry = start + 16
        end = entry + struct.unpack_from("<Q", library, start + 8)[0]
        while entry < end:
            header, size, architecture = struct.unpack_from("<4xIQ12xI", library, entry)
            if architecture == wanted:
                kept += 1
            else:
                library[entry + header : entry + header + size] = bytes(size)
            entry += header + size
    return kept


def main(wheel, capability, folder):
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            found = re.search(r"libonnxruntime(\.so\.1|_providers_(shared|cuda)\.so)", name)
            if not found:
                continue
            library = bytearray(archive.read(name))
            if found[2] == "cuda" and not trim(library, int(capability.replace(".", ""))):
                sys.exit(f"The wheel has no kernels for compute capability {capability}.")
            Path(folder, found[0]).write_bytes(library)


if __name__ == "__main__":
    main(*sys.argv[1:])
