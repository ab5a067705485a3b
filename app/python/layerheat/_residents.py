"""Finds what a recorded call leaves in memory, and what it frees."""

from collections import Counter

import torch

from ._recorder import Recorder
from ._values import storage_of


def add_hidden_memory(recorder: Recorder, released: list[torch.Tensor]) -> list[int]:
    """Add a tensor for the memory that each released slice hides, and return their numbers.

    A cache may be a slice that keeps a larger memory alive, as a sliding window's does after a
    prompt. The rest of that memory is freed with the slice.
    """
    tensors = recorder.tensors
    shown: Counter[int] = Counter()
    for each in released:
        shown[storage_of(each)] += each.nbytes
    rests = {}
    for each in released:
        memory = storage_of(each)
        size = (
            each.untyped_storage().nbytes() - shown.pop(memory) if memory and memory in shown else 0
        )
        if size > 0:
            rest = torch.empty(size, dtype=torch.uint8, device="meta")
            number = tensors.add_stored(rest, "rest of a cache", "constant", 0)
            rests[tensors.first_numbers[each._cdata]] = number
    for call in recorder.calls if rests else ():
        for _, value in call["arguments"]:
            for number, _ in value["tensors"] if isinstance(value, dict) else ():
                if number in rests:
                    call.setdefault("after", []).append(rests[number])
    return list(rests.values())


def residents(
    recorder: Recorder, outputs: set[int], gradients: list[torch.Tensor]
) -> dict[str, list[int]]:
    """Return the numbers of the gradients, and of the tensors that the call keeps or releases.

    `outputs` has the addresses of the results' memory.
    """
    tensors, stand_in = recorder.tensors, recorder.stand_in
    step = stand_in.step
    numbered = {storage_of(each): tensors.number_of(each) for each in gradients}
    kept = tensors.made - outputs - numbered.keys()
    dropped = stand_in.snapshot.structure.dropped_tensors(step.model, step.args, step.kwargs)
    stand_in.released = [
        each
        for each in dropped
        if each._cdata in tensors.first_numbers and not isinstance(each, torch.nn.Parameter)
    ]
    return {
        "gradients": [number for number in numbered.values() if number is not None],
        "kept": [tensors.last_write[memory] for memory in kept if tensors.is_alive(memory)],
        "released": [tensors.first_numbers[each._cdata] for each in stand_in.released]
        + add_hidden_memory(recorder, stand_in.released),
    }
