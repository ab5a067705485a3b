"""Keeps the runs from changing what torch.compile does for the user's later calls."""

import copy
import sys
from types import CodeType
from typing import Any

from ._undo import Undo


def compiled_versions(dynamo: Any) -> dict[CodeType, int]:  # noqa: ANN401 - torch._dynamo
    codes = filter(None, (each() for each in dynamo.convert_frame.input_codes.seen))
    return {code: len(dynamo.eval_frame._debug_get_cache_entry_list(code)) for code in codes}


def keep_compiler_state(undo: Undo) -> None:
    """Keep the runs from changing how the user's code is compiled afterwards.

    Dynamo makes a size dynamic once it has seen two values, and gives up after a few versions.
    """
    if not (dynamo := sys.modules.get("torch._dynamo")):
        return
    sizes, before = copy.deepcopy(dynamo.pgo._CODE_STATE), compiled_versions(dynamo)

    def put_back() -> None:
        dynamo.pgo._CODE_STATE = sizes
        for code, versions in compiled_versions(dynamo).items():
            # One version cannot be removed alone. The user's versions are compiled again when
            # needed.
            if versions > max(before.get(code, 0), dynamo.config.recompile_limit // 2):
                dynamo.eval_frame.reset_code(code)

    undo.callback(put_back)
