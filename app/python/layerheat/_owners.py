"""Gives modules the paths that they have in the outermost modules that own them."""

from collections import Counter
from collections.abc import Iterable

import torch


def outermost(modules: Iterable[torch.nn.Module]) -> list[torch.nn.Module]:
    """Return the modules that lie in none of the others, in their order."""
    distinct = list({id(each): each for each in modules}.values())
    inner = {id(part) for each in distinct for part in each.modules() if part is not each}
    return [each for each in distinct if id(each) not in inner]


def prefixes(roots: list[torch.nn.Module]) -> list[str]:
    """Return what stands before each root's paths: its class's name, if there are several roots."""
    if len(roots) == 1:
        return [""]
    seen: Counter[str] = Counter()
    names = []
    for root in roots:
        name = type(getattr(root, "_orig_mod", root)).__name__
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    return names
