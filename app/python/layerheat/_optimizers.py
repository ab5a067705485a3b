"""Makes the optimizer that steps a stand-in's weights. The user's own is never run."""

import copy
from collections import OrderedDict, defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch.optim import SGD, Adam, AdamW, Optimizer

from ._error import Error

# core/model/inputs/options.h has the same names, for a language model's folder.
NAMED: dict[str, Callable[..., Optimizer]] = {
    "adamw": AdamW,
    "adamw_fused": partial(AdamW, fused=True),
    "adam": Adam,
    "adam_fused": partial(Adam, fused=True),
    "sgd": SGD,
    "sgd_momentum": partial(SGD, momentum=0.9),
}


def check_optimizer(optimizer: object) -> None:
    if isinstance(optimizer, torch.optim.LBFGS):
        raise Error(
            "LBFGS runs the model itself. Pass a function that calls optimizer.step(closure), "
            "in place of the module."
        )
    if not isinstance(optimizer, Optimizer) and str(optimizer).lower() not in NAMED:
        given = repr(optimizer) if isinstance(optimizer, str) else f"a {type(optimizer).__name__}"
        raise Error(
            f"optimizer takes a torch.optim.Optimizer or a name, not {given}. "
            f"Use one of: {', '.join(NAMED)}. For several optimizers or a wrapper, pass a function "
            "that runs the whole step in place of the module."
        )


def optimizer_for(
    wanted: Optimizer | str, model: torch.nn.Module, copy_of: Callable[[Any], Any]
) -> Optimizer:
    """Return an optimizer with no state, for the copies of the weights, which `model` holds."""
    if isinstance(wanted, str):
        trained = [each for each in model.parameters() if each.requires_grad]
        if not trained:
            raise Error("The optimizer has nothing to do. Unfreeze some parameters.")
        return NAMED[wanted.lower()](trained)
    own = set(map(id, model.parameters()))
    weights = [each for group in wanted.param_groups for each in group["params"]]
    if not any(id(copy_of(each)) in own for each in weights):
        raise Error(
            "The optimizer holds none of the module's weights. Make it from model.parameters()."
        )
    # Another weight gets a copy without a gradient, so that the step passes over it.
    copies = {
        id(each): copy_of(each) if id(copy_of(each)) in own else torch.nn.Parameter(torch.empty(0))
        for each in weights
    }
    fresh: Optimizer = without_state(wanted, copies)
    for group in fresh.param_groups:
        if group.get("capturable") and not any(each.is_cuda for each in group["params"]):
            group["capturable"] = False  # Only a GPU has that form.
    return fresh


def without_state(optimizer: Any, copies: dict[int, Any]) -> Any:  # noqa: ANN401 - any optimizer
    """Copy an optimizer, and any that it wraps. `copies` has what is known already, by its id."""
    fresh = copies[id(optimizer)] = object.__new__(type(optimizer))
    copies.setdefault(id(optimizer.state), defaultdict(dict))
    for name, value in vars(optimizer).items():
        if isinstance(value, Optimizer) and id(value) not in copies:
            without_state(value, copies)
        # A scheduler wraps `step` with a reference to the original, and hooks may have one too.
        if name != "step":
            is_hooks = name.startswith("_optimizer_") and name.endswith("_hooks")
            vars(fresh)[name] = OrderedDict() if is_hooks else copy.deepcopy(value, copies)
    return fresh
