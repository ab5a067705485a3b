"""A call leaves the process as it was: after errors and interrupts, and beside other threads."""

import contextlib
import os
import random
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import layerheat
import numpy as np
import pytest
import torch
from modules import Calling, Scaled
from states import process_state, state_of
from support import in_new_python
from torch import nn
from torch.utils.checkpoint import checkpoint

WIDTH = 24


def restless(model, x):
    model.calls += 1
    model.history.append(x)
    model.table.mul_(0.5)
    model.l.weight.data.add_(random.random() + np.random.rand())
    return model.l(x.relu_() * 1 + torch.rand(1, generator=model.generator).to(x.dtype))


def wrapped():
    layer = nn.Linear(WIDTH, WIDTH)
    layer.weight = nn.Parameter(
        Scaled(torch.ones(WIDTH, WIDTH).char(), torch.rand(WIDTH, 1)), False
    )
    return Calling(lambda m, x: x + torch.no_grad()(m.l)(x), l=layer)


LAYERS = [
    lambda: nn.Linear(WIDTH, WIDTH),
    lambda: nn.BatchNorm1d(WIDTH),
    nn.Dropout,
    wrapped,
    lambda: nn.utils.parametrizations.spectral_norm(nn.Linear(WIDTH, WIDTH)),
    lambda: nn.TransformerEncoderLayer(WIDTH, 2, 8),
    lambda: torch.jit.script(nn.BatchNorm1d(WIDTH)),
    lambda: Calling(lambda m, x: m.gru(x)[0], gru=nn.GRU(WIDTH, WIDTH)),
    lambda: Calling(
        lambda m, x: checkpoint(m.l, x, use_reentrant=False), l=nn.Linear(WIDTH, WIDTH)
    ),
    lambda: Calling(
        lambda m, x: restless(m, x + 0),
        l=nn.Linear(WIDTH, WIDTH),
        calls=0,
        history=[],
        table=torch.ones(1000),
        generator=torch.Generator(),
    ),
]
OPTIONS = {
    "precision": ["bf16", "fp32"],
    "threads": [1],
    "deterministic": [True],
    "cudnn_benchmark": [True],
}


def random_case(chance):
    """A module in the middle of its training, and a call of it that may fail at some run."""
    runs, fails_at = [], chance.choice([None, None, 1, 2, 4, 6])

    def may_fail(_, x):
        runs.append(1)
        if len(runs) == fails_at:
            raise ValueError("on purpose")
        return x

    layers = [chance.choice(LAYERS)() for _ in range(chance.randint(1, 4))]
    layers.insert(chance.randint(0, len(layers)), Calling(may_fail))
    model = nn.Sequential(nn.ReLU(inplace=True), *layers, nn.Linear(WIDTH, 2))
    model.train(chance.random() < 0.5)
    model[-1].weight.grad = torch.ones(2, WIDTH)
    model[-1].weight.register_post_accumulate_grad_hook(lambda weight: weight.data.zero_())
    x, backward = torch.randn(64, WIDTH)[:8], chance.random() < 0.5
    if chance.random() < 0.25:
        return (model, x), lambda: layerheat.stats(model, x, backward=backward)
    options = {
        name: chance.choice(values) for name, values in OPTIONS.items() if chance.random() < 0.4
    }
    return (model, x), lambda: layerheat.profile(
        model, x, None, backward, runs=2, warmup=1, **options
    )


@contextlib.contextmanager
def ctrl_c_at(events):
    """Sends SIGINT at those calls and returns, of this package and of all that it runs."""
    seen = [0]

    def count(frame, *_):
        if seen[0] or frame.f_code.co_name == "in_turn":
            seen[0] += 1
            if frame.f_code.co_name == "result_of":
                sys.setprofile(None)
            elif seen[0] in events:
                signal.raise_signal(signal.SIGINT)

    sys.setprofile(count)
    try:
        yield seen
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("seed", range(24))
def test_random_modules_options_errors_and_interrupts_change_nothing(seed):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    events, chance = (), random.Random(seed)
    for _ in range(4):
        held, call = random_case(random.Random(seed))
        # The first call may import parts of PyTorch, which add functions to its modules.
        before, process = state_of(held), process_state()
        outcome = None
        try:
            with ctrl_c_at(events) as seen:
                call()
        except (layerheat.Error, KeyboardInterrupt) as problem:
            outcome = problem
        assert state_of(held) == before
        changed = [name for name, now in process_state().items() if now != process[name]]
        assert changed == [] or (not events and changed == ["functions"])
        if isinstance(outcome, layerheat.Error):
            assert "on purpose" in str(outcome)
        if not events:
            total = seen[0] - 1
        else:
            assert isinstance(outcome, KeyboardInterrupt) == (seen[0] >= min(events))
        # Often near the end, where things are undone, and sometimes twice.
        first = total - int(total * chance.random() ** 3)
        events = (first, first + chance.choice([0, chance.randint(1, 300)]))


def test_ctrl_c_breaks_off_a_forward_pass_that_waits():
    def forward(_, x):
        threading.Timer(0.01, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
        threading.Event().wait(60)
        pytest.fail("the interrupt was held back")

    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        layerheat.stats(Calling(forward), torch.ones(1))


@pytest.mark.parametrize("problem", [ValueError, KeyboardInterrupt])
def test_a_failed_recording_leaves_no_process_behind(problem):
    def children():
        found = set()
        for status in Path("/proc").glob("[0-9]*/status"):
            with contextlib.suppress(OSError):
                if f"PPid:\t{os.getpid()}\n" in status.read_text():
                    found.add(status.parent.name)
        return found

    def forward(*_):
        started.update(children() - before)
        raise problem

    before, started = children(), set()
    with pytest.raises((layerheat.Error, KeyboardInterrupt)):
        layerheat.stats(Calling(forward), torch.ones(1))
    assert len(started) == 1  # The program loads while the module runs.
    assert not started & children()


def test_the_exception_of_a_time_limit_is_not_called_the_modules():
    def too_late(*_):
        raise TimeoutError

    before = signal.signal(signal.SIGALRM, too_late)
    try:
        with pytest.raises(TimeoutError):
            layerheat.stats(
                Calling(lambda _, x: signal.raise_signal(signal.SIGALRM)), torch.ones(1)
            )
    finally:
        signal.signal(signal.SIGALRM, before)


def test_calls_from_several_threads_take_turns():
    inside, most = [], []

    def forward(model, x):
        inside.append(1)
        time.sleep(0.002)
        most.append(len(inside))
        inside.pop()
        return model.norm(x)

    model, x = Calling(forward, norm=nn.BatchNorm1d(8)), torch.randn(4, 8)
    calls = [layerheat.stats, lambda *args: layerheat.profile(*args, runs=3, warmup=0)] * 2
    calls[1](model, x)
    before = state_of(model), process_state()
    with ThreadPoolExecutor(4) as pool:
        assert [each.totals["flops"] for each in pool.map(lambda call: call(model, x), calls)] == [
            7 * 32
        ] * 4
    assert max(most) == 1
    assert (state_of(model), process_state()) == before


def test_a_module_that_calls_layerheat_or_a_profiler_is_refused():
    with pytest.raises(layerheat.Error, match="calls layerheat"):
        layerheat.stats(Calling(lambda _, x: layerheat.stats(nn.ReLU(), x)), torch.ones(1))
    with pytest.raises(layerheat.Error, match=r"its own torch\.profiler"):
        layerheat.profile(Calling(lambda _, x: torch.profiler.profile().start()), torch.ones(1))


@pytest.mark.parametrize("accumulates", [False, True])
def test_profile_is_refused_exactly_while_the_users_profiler_is_under_way(accumulates):
    refused, products = in_new_python(
        f"""
        def is_refused():
            try:
                layerheat.profile(model, x, runs=1, warmup=0)
            except layerheat.Error as problem:
                return "Another torch.profiler" in str(problem)
            return False

        model, x, refused, products = nn.Linear(8, 8), torch.ones(4, 8), [], []
        keep = lambda p: products.append(sum(e.name == "aten::linear" for e in p.events()))
        steps = torch.profiler.schedule(wait=1, warmup=1, active=1, repeat=2)
        options = dict(schedule=steps, acc_events={accumulates})
        with torch.profiler.profile(on_trace_ready=keep, **options) as profiler:
            for step in range(6):
                model(x)
                refused.append(is_refused())
                profiler.step()
        with torch.profiler.profile(**options) as stopped_early:
            stopped_early.step()
        result = [*refused, is_refused()], products
        """
    )
    assert refused == [False, True, True, False, True, True, False]
    assert products == [1, 2 if accumulates else 1]


def test_a_profiler_that_another_thread_starts_meanwhile_waits():
    assert in_new_python(
        """
        import threading, time
        products, started = [], []
        def own_profile():
            with torch.profiler.profile() as profiler:
                torch.ones(2, 2) @ torch.ones(2, 2)
            products.append(sum(each.name == "aten::mm" for each in profiler.events()))
        class Starting(nn.ReLU):
            def forward(self, x):
                if torch._C._autograd._profiler_enabled() and not started:
                    started.append(threading.Thread(target=own_profile))
                    started[0].start()
                    time.sleep(0.5)
                return super().forward(x)
        layerheat.profile(Starting(), torch.ones(4), runs=2)
        started[0].join()
        result = products
        """
    ) == [1]


DRAWS = {
    "python": (random.seed, lambda: random.random()),
    "numpy": (np.random.seed, lambda: np.random.rand()),
    "torch": (torch.manual_seed, lambda: torch.rand((), dtype=torch.float64).item()),
}


@contextlib.contextmanager
def beside(work):
    """Gives a function that makes another thread do the work once, and waits for it."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        yield lambda: pool.submit(work).result()


@pytest.mark.parametrize("module_draws", [False, True])
@pytest.mark.parametrize("library", DRAWS)
def test_another_thread_draws_no_number_twice(library, module_draws):
    (seed, draw), drawn = DRAWS[library], []
    seed(1)
    sequence = [draw() for _ in range(100)]
    seed(1)
    with beside(lambda: drawn.append(draw())) as load:
        model = Calling(lambda _, x: (load(), module_draws and draw(), load(), x.exp())[-1])
        layerheat.profile(model, torch.ones(2), runs=5)
        for _ in range(40):
            load()
    assert len(set(drawn)) == len(drawn)
    assert module_draws or drawn == sequence[: len(drawn)]


@pytest.mark.parametrize("library", DRAWS)
def test_the_modules_own_draws_are_undone_beside_a_busy_thread(library):
    seed, draw = DRAWS[library]
    seed(1)
    first = draw()
    seed(1)
    with beside(int) as work:
        layerheat.profile(
            Calling(lambda _, x: (work(), draw(), x.exp())[-1]), torch.ones(2), runs=3
        )
    assert draw() == first


@pytest.mark.parametrize("threads", ["none", "idle", "busy", "its own"])
def test_a_module_that_seeds_leaves_the_users_sequence(threads):
    def forward(_, x):
        {
            "busy": work,
            "its own": lambda: started.append(threading.Timer(9, int)) or started[-1].start(),
        }.get(threads, int)()
        torch.manual_seed(0)
        return x + torch.rand(2) + random.random()

    started = []
    with beside(int) if threads in ("idle", "busy") else contextlib.nullcontext() as work:
        torch.manual_seed(123)
        before = process_state()["random"]
        layerheat.profile(Calling(forward), torch.ones(2), runs=2, warmup=0)
        after = process_state()["random"]
    for timer in started:
        timer.cancel()
        timer.join()
    assert after == before


def test_profiles_neither_use_up_the_compilers_versions_nor_make_sizes_dynamic():
    assert (
        in_new_python(
            """
        def backend(graph, inputs):
            dynamic.append(any(isinstance(each, torch.SymInt) for each in inputs))
            return graph

        dynamic = []
        fixed = torch.compile(nn.Linear(4, 4), backend=backend, fullgraph=True, dynamic=False)
        for batch in range(1, 9):
            layerheat.profile(fixed, torch.ones(batch, 4), runs=1, warmup=0)
        fixed(torch.ones(20, 4))
        torch.compiler.reset()
        free = torch.compile(nn.Linear(4, 4), backend=backend)
        layerheat.profile(free, torch.ones(8, 4), runs=1, warmup=0)
        free(torch.ones(3, 4))
        result = dynamic
        """
        )
        == [False] * (2 * 9 + 2)  # Each of the nine profiles compiles once more, with marks.
    )


def test_a_profile_prints_nothing_and_leaves_no_variable(capfd):
    assert in_new_python(
        """
        import os
        before = dict(os.environ)
        layerheat.profile(nn.Linear(8, 8), torch.ones(8), runs=1, deterministic=True)
        result = dict(os.environ) == before
        """
    )
    assert capfd.readouterr().err == ""
