"""Replayed graphs: by their kernels' names, with their capture, and on a decoder's layers."""

import subprocess
import sys

import pytest
from recordings import Kineto
from servers import TOKENS, WIDTH, capture, replay, shapes, write_folder
from support import PROGRAM, ROOT, notes_of, refusal, stats

SHARED = ROOT.parent / "shared/replays"
DECODING = ("--batch", TOKENS, "--context", 8)


def time_in(report, module):
    return sum(n["latency_us"] or 0 for n in report["nodes"] if f".{module}." in f".{n['module']}.")


def macs_of(layers):
    return TOKENS * WIDTH * (layers * (192 + 64 + 256 + 128) + 96)


def test_names_give_kinds_and_layers_but_no_counts():
    report = stats(replay(3).write())
    products = [node for node in report["nodes"] if node["kind"] == "product"]
    assert sum(node["latency_us"] for node in products) == 3 * 62 + 3 + 40
    assert {(node["macs"], node["flops"], node["bytes_read"]) for node in products} == {(None,) * 3}
    assert "told from a kernel's name" in products[0]["formula"]
    assert [time_in(report, f"Layer_{n}.MLP") for n in range(3)] == [50, 51, 52]
    assert time_in(report, "Attention") == 3 * 35
    assert report["breakdown"][0]["name"] == "Layer_*.MLP"
    assert "inferred from the order" in notes_of(report)


def test_a_replay_that_is_no_transformer_shows_its_period():
    def modules(names):
        trace = Kineto()
        trace.launch(
            0, *((name, 5 + at, 1) for at, name in enumerate(names)), name="cudaGraphLaunch"
        )
        return [node["module"] for node in stats(trace.write())["nodes"]]

    assert modules("xabcabcabcy") == ["", *(f"Layer_{n // 3}" for n in range(9)), ""]
    assert set(modules("abcdefghijk")) == {""}


@pytest.mark.parametrize("named", [False, True])
def test_a_capture_gives_operators_shapes_and_modules(named):
    report = stats(replay(3).write(), "--capture", capture(3, named).write("capture.json"))
    assert report["totals"]["macs"] == macs_of(3)
    assert [time_in(report, f"Block_{n}.MLP") for n in range(3)] == [50, 51, 52]
    norm = next(node for node in report["nodes"] if node["kind"] == "norm")
    elements = TOKENS * WIDTH
    assert (norm["activations"], norm["bytes_read"]) == (2 * elements, 2 * (2 * elements + WIDTH))
    assert "order" not in notes_of(report)
    assert report["trust"]["level"] == "medium"


def test_a_pairing_that_nothing_confirms_says_so():
    trace = replay(2)
    for event in trace.events:
        event["name"] = event["name"].replace("nvjet", "secret")
    report = stats(trace.write(), "--capture", capture(2).write("capture.json"))
    assert "by their order alone" in notes_of(report)
    assert report["trust"]["level"] == "low"


def test_a_capture_of_another_graph_is_refused():
    trace = replay(2).write()
    said = refusal("stats", trace, "--capture", capture(3).write("capture.json"))
    assert "runs 19 kernels, and the capture launches 27" in said
    renamed = capture(2, named=True)
    next(e for e in renamed.events if "kernel" in e["args"])["args"]["kernel"] = "other"
    assert "other kernels" in refusal("stats", trace, "--capture", renamed.write("capture.json"))
    assert "records no capture" in refusal("stats", trace, "--capture", trace)
    assert "replays no" in refusal(
        "stats", Kineto().step(1).write("eager.json"), "--capture", trace
    )
    assert "missing.json" in refusal("stats", trace, "--capture", "missing.json")
    both = capture(2)
    for event in both.events:
        event["args"] |= shapes([1, 1], [1, 1]) if event["name"] == "aten::mm" else {}
    both = capture(2, trace=both, at=1000).write("capture.json")
    assert "one batch size" in refusal("stats", trace, "--capture", both)


@pytest.mark.parametrize("captured", [False, True])
def test_a_replay_is_laid_on_the_decoders_layers(captured):
    more = ("--capture", capture(3).write("capture.json")) if captured else ()
    report = stats(write_folder(3), "--timings", replay(3).write(), *DECODING, *more)
    assert [time_in(report, f"layers.{n}.mlp") for n in range(3)] == [50, 51, 52]
    assert (time_in(report, "self_attn"), time_in(report, "lm_head")) == (3 * 35, 40)
    assert (time_in(report, "o_proj"), time_in(report, "down_proj")) == (3 * 5, 3 * 17)
    assert report["profile"]["placed_share"] == 1
    assert report["profile"]["placed_by_order"] is not captured
    assert all(node["bound"] for node in report["nodes"] if node["latency_us"] and node["macs"])


def test_a_replay_of_another_model_is_refused():
    trace = replay(3).write()
    said = refusal("stats", write_folder(4), "--timings", trace, *DECODING)
    assert "runs 3 attention layers, and the model has 4" in said
    huge = ("--timings", trace, "--batch", 4096, "--prompt", 2048)
    assert "times its peak speed" in refusal("stats", write_folder(3), *huge)
    with_shapes = ("--timings", trace, "--capture", capture(3).write("capture.json"))
    assert "other input sizes" in refusal("stats", write_folder(3), *with_shapes, "--prompt", 64)


def test_a_backlog_from_before_the_recording_is_no_idle_time():
    def latency(wait_us):
        return stats(replay(1, wait_us).write())["profile"]["latency_us"]["median"]

    kernels_us = 1 + 2 + 35 + 2 + 50 + 2 + 40
    assert latency(400_000) == kernels_us
    assert latency(500) == 500 + kernels_us


def test_a_triton_kernel_has_bytes_only_if_it_reads_its_operands_whole():
    def node_of(name):
        trace = Kineto()
        trace.add("cpu_op", name, 0, 10, **shapes([1000, 1000], [1000, 1000]))
        trace.launch(1, (name, 5, 8))
        trace.launch(11, ("shortest_kernel", 13, 0.5))
        return stats(trace.write())["nodes"][0]

    whole = node_of("triton_poi_fused_add_silu_0")
    assert (whole["kind"], whole["flops"], whole["bound"]) == ("elementwise", None, "memory")
    assert whole["bytes_per_second"] == pytest.approx(4e6 / 8e-6)
    for name in ("triton_poi_fused_add_embedding_0", "triton_poi_fused_0"):
        assert (node_of(name)["bytes_read"], node_of(name)["bound"]) == (None, None)


@pytest.mark.skipif(not SHARED.exists(), reason="The servers' real recordings are not here")
def test_real_servers():
    command = [sys.executable, "-B", SHARED / "check"]
    done = subprocess.run(command, env={"LAYERHEAT": str(PROGRAM)}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
