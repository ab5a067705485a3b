"""Keeps the runs from changing what torch.compile does for the user's later calls."""

import copy
import sys
from types import CodeType
from typing import Any

from ._undo import Undo


def compiled_versions(dynamo: Any) -> dict[CodeType, tuple[int, int]]:  # noqa: ANN401 - torch._dynamo
    """Return each function's number of versions: in the user's region of the cache, and in all."""
    frames = dynamo.eval_frame
    counts = {}
    for code in filter(None, (each() for each in dynamo.convert_frame.input_codes.seen)):
        if hasattr(frames, "_get_cache_entries_for_region"):
            own = len(frames._get_cache_entries_for_region(code, -1))
            counts[code] = own, frames._get_total_cache_entry_count(code)
        else:
            counts[code] = (len(frames._debug_get_cache_entry_list(code)),) * 2
    return counts


def keep_compiler_state(undo: Undo) -> None:
    """Keep the runs from changing how the user's code is compiled afterwards.

    Dynamo makes a size dynamic once it has seen two values, and gives up after a few versions.
    """
    if not (dynamo := sys.modules.get("torch._dynamo")):
        return
    sizes, before = copy.deepcopy(dynamo.pgo._CODE_STATE), compiled_versions(dynamo)

    def put_back() -> None:
        dynamo.pgo._CODE_STATE = sizes
        for code, (versions, in_all_regions) in compiled_versions(dynamo).items():
            # One version cannot be removed alone. The user's versions are compiled again when
            # needed.
            own, everywhere = before.get(code, (0, 0))
            if versions > max(own, dynamo.config.recompile_limit // 2) or in_all_regions > max(
                everywhere, dynamo.config.accumulated_recompile_limit // 2
            ):
                dynamo.eval_frame.reset_code(code)

    undo.callback(put_back)
