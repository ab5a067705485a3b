"""Rewinds the process's random generators, but never so that another thread draws a number twice.

A generator goes back only if no other thread has run since its state was taken. And where other
threads exist, a generator that the module is about to draw from is first set to a spare sequence.
The user's own sequence then resumes after the call, with no number of it used.
"""

import os
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch

from ._threads import OtherThreads
from ._undo import Undo

SEEDING = frozenset(("manual_seed", "manual_seed_all", "seed", "get_rng_state", "set_rng_state"))
NO_DRAWS = frozenset(("getstate", "get_state", "get_bit_generator"))


@dataclass
class Generator:
    get: Callable[[], Any]
    set: Callable[[Any], object]
    seed: Callable[[int], object]
    state: Any = None  # The state from which each run starts.
    on_spare: bool = False
    advances: bool = False  # True if the generator is rewound only at the end of the call.

    def rewind(self) -> None:
        """Restore the state, unless it is unchanged.

        Setting the state of a GPU's generator also makes cuDNN seed its dropout anew.
        """
        if not isinstance(self.state, torch.Tensor) or not torch.equal(self.get(), self.state):
            self.set(self.state)


class Randomness:
    def __init__(self, undo: Undo) -> None:
        self.undo = undo
        of_torch = [torch.default_generator, *torch.cuda.default_generators]
        self.of_torch = [Generator(g.get_state, g.set_state, g.manual_seed) for g in of_torch]
        self.of_modules = {random: Generator(random.getstate, random.setstate, random.seed)}
        if numpy := sys.modules.get("numpy.random"):
            state = partial(numpy.get_state, legacy=False)
            self.of_modules[numpy] = Generator(state, numpy.set_state, numpy.seed)
        self.generators = [*self.of_torch, *self.of_modules.values()]
        self.take_states()
        undo.callback(self.finish)

    def take_states(self) -> None:
        self.others = OtherThreads()
        for generator in self.generators:
            generator.state = generator.get()

    def rewind(self) -> None:
        if self.others.have_run():
            self.take_states()
            return
        for generator in self.generators:
            if not generator.advances:
                generator.rewind()

    def finish(self) -> None:
        self.generators = [each for each in self.generators if not each.on_spare]
        for generator in self.generators:
            generator.advances = False
        self.rewind()

    def watch_draws(self, undo: Undo) -> None:
        """Notices when this thread draws from `random` or NumPy, or seeds, until `undo` ends."""
        for module, generator in self.of_modules.items() if self.others.exist() else ():
            for name in module.__all__:
                if name not in NO_DRAWS and not isinstance(getattr(module, name), type):
                    undo.watch(module, name, partial(self.use_spare, generator))
        for module in (torch, torch.random, torch.cuda) if self.others.exist() else ():
            for name in SEEDING & vars(module).keys():
                undo.watch(module, name, self.before_torch_seeds)

    def before_torch_seeds(self, *_: object) -> None:
        for generator in self.of_torch:
            self.use_spare(generator)

    def before_torch_draws(self, device: torch.device | None, recurrent: bool) -> None:
        """Prepare the device's generator for an operator that draws random numbers.

        For a `recurrent` layer, a GPU's generator is not rewound between runs, since cuDNN would
        take time to seed the layer's dropout after each rewind.
        """
        place = 0
        if device and device.type == "cuda":
            place = 1 + (torch.cuda.current_device() if device.index is None else device.index)
        if place < len(self.of_torch):
            self.of_torch[place].advances |= recurrent and place > 0
            if self.others.exist():
                self.use_spare(self.of_torch[place])

    def use_spare(self, generator: Generator, *_: object) -> None:
        if not generator.on_spare:
            generator.on_spare, seed = True, int.from_bytes(os.urandom(4))
            self.undo.callback(
                generator.set, generator.get() if self.others.have_run() else generator.state
            )
            generator.seed(seed)
            generator.state = generator.get()
