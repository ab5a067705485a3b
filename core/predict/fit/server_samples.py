"""Published times of a server's kernels and of whole servers, with LayerHeat's terms for each."""

import collections
import io
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from layerheat._installation import program

GPUS = {
    "NVIDIA A100-SXM4-80GB": "a100",
    "NVIDIA L40S": "l40s",
    "NVIDIA H100 80GB HBM3": "h100",
    "NVIDIA H200": "h200",
    "NVIDIA B200": "b200",
}
# Each format's storage and bytes. Of the two kinds of fp8, dense models mostly have one scale for
# a matrix, and mixtures one for each block.
PRODUCTS = {"bfloat16": ("bits16", 2), "fp8": ("fp8", 1), "nvfp4": ("fp4", 0.5625)}
EXPERTS = {"bfloat16": ("bits16", 2), "fp8_block": ("fp8", 1), "nvfp4": ("fp4", 0.5625)}
EXPERTS |= {"w4a16_mxfp4": ("packed", 0.53125)}
CACHES = {"bfloat16": ("bits16", 2), "fp8": ("fp8", 1)}
LATENT_WIDTH = 576

Kernel = dict[str, Any]


class Call(NamedTuple):
    """A line for `layerheat ideal`."""

    gpu: str
    gpus: int
    batch: int
    tokens: int
    context: int
    kernel: Kernel


def terms_of(calls: list[Call], work: Path) -> pd.DataFrame:
    """Return the terms of all calls. The column `call` has the number of each term's call."""
    path = work / "kernels.jsonl"
    path.write_text("\n".join(map(json.dumps, calls)))
    text = subprocess.run([program(), "ideal", path], check=True, capture_output=True).stdout
    return pd.read_csv(io.BytesIO(text), names=["call", "kind", "compute", "memory", "kernels"])


def rows_of(path: Path, wanted: str) -> list[Any]:
    """Return the rows that are as large as a real model's kernels, or that `wanted` keeps."""
    table = pd.read_csv(path).rename(columns={"latency": "latency_ms", "gemm_dtype": "weights"})
    if "device" in table:
        table = table.assign(gpu=table.device.map(GPUS)).dropna(subset="gpu").fillna(0)
    return list(table.query(wanted).itertuples())


def kernel(kind: str, form: tuple[str, float], **sizes: float) -> Kernel:
    return {"type": kind, "storage": form[0], "bytes": form[1], **sizes}


def product_calls(latency: Path, serving: Path) -> Iterator[tuple[Call, Any]]:
    wanted = f"weights in {list(PRODUCTS)} and 256 <= k <= 32768 and n >= 256 and m <= 16384"
    for path in (latency / "aiconfigurator_gemm.csv.gz", serving / "products.csv.gz"):
        for row in rows_of(path, wanted):
            own = kernel("product", PRODUCTS[row.weights], inputs=row.k, outputs=row.n)
            yield Call(row.gpu, 1, row.m, 1, 1, own), row
    wanted = f"weights in {list(EXPERTS)} and routing != 'balanced' and expert_parallel == 1"
    for row in rows_of(serving / "experts.csv.gz", wanted):
        own = kernel("experts", EXPERTS[row.weights], count=row.experts, chosen=row.chosen)
        own |= {"inputs": row.width, "outputs": 3 * row.expert_width, "parts": row.tensor_parallel}
        yield Call(row.gpu, row.tensor_parallel, row.tokens, 1, 1, own), row


def attention_calls(latency: Path, serving: Path) -> Iterator[tuple[Call, Any]]:
    for row in rows_of(serving / "attention.csv.gz", "context >= 100 and head_size <= 256"):
        own = kernel("attention", CACHES[row.cache], count=row.heads, kv_parts=row.kv_heads)
        own |= {"inputs": row.head_size, "outputs": row.head_size, "chosen": row.window}
        yield Call(row.gpu, 1, row.batch, 1, row.context, own), row
    # On Hopper, the kernel that was timed converts a cache in fp8 whole, as no server does.
    wanted = "context >= 100 and (cache != 'fp8' or gpu == 'b200')"
    for row in rows_of(serving / "latent_attention.csv.gz", wanted):
        own = kernel("latent_attention", CACHES[row.cache], count=row.heads)
        yield Call(row.gpu, 1, row.batch, 1, row.context, own | {"kv_outputs": LATENT_WIDTH}), row
    wanted = "isl >= 128 and head_dim <= 256 and batch_size * isl <= 32768"
    for row in rows_of(latency / "aiconfigurator_attention.csv.gz", wanted):
        own = kernel("attention", CACHES["bfloat16"], count=row.num_heads)
        own |= {"kv_parts": row.num_key_value_heads, "chosen": int(row.window_size)}
        own |= {"inputs": row.head_dim, "outputs": row.head_dim}
        yield Call(row.gpu, 1, row.batch_size, row.isl, 0, own), row


def other_calls(serving: Path) -> Iterator[tuple[Call, Any]]:
    for row in rows_of(serving / "all_reduce.csv.gz", "2**12 <= elements <= 2**27"):
        own = kernel("all_reduce", ("bits16", 2 * row.elements))
        yield Call(row.gpu, row.gpus, 1, 1, 1, own), row
    for row in rows_of(serving / "gated_delta_net.csv.gz", "kernel != 'causal_conv1d_update'"):
        own = kernel("delta_rule", ("bits32", 4), count=row.value_heads)
        own |= {"inputs": row.head_size, "outputs": row.head_size}
        if "conv" in row.kernel:  # It stands for all pointwise kernels, which no table has.
            channels = (2 * row.key_heads + row.value_heads) * row.head_size
            own = kernel("pointwise", ("bits16", 4 * channels))
        yield Call(row.gpu, 1, row.batch, row.tokens, int("decode" in row.kernel), own), row


def operator_terms(latency: Path, serving: Path, work: Path) -> pd.DataFrame:
    """Return the terms of every timed kernel, with its `gpu`, its `table` and its `true_us`."""
    folders = latency / "operators", serving / "operators"
    found = [*product_calls(*folders), *attention_calls(*folders), *other_calls(folders[1])]
    calls = pd.DataFrame(
        (call.gpu, call.kernel["type"] + " of a prompt" * (not call.context), 1e3 * row.latency_ms)
        for call, row in found
    ).set_axis(["gpu", "table", "true_us"], axis=1)
    return terms_of([call for call, _ in found], work).join(calls, on="call")


def kernels_of(folder: Path, weights: str, cache: str, work: Path) -> list[tuple[Kernel, int]]:
    """Return a model's kernels, each with its launches in a pass."""
    path = work / "served.layerheat"
    options = ["--context", "1", "--weights", weights, "--cache", cache, "--save", str(path)]
    subprocess.run([program(), "stats", folder, *options], check=True, capture_output=True)
    served = json.loads(path.read_bytes())["decoding_details"]["served"]
    launches = collections.Counter(number for number, _ in served["launches"])
    return [(each, launches[number]) for number, each in enumerate(served["kernels"])]


def server_terms(serving: Path, rows: pd.DataFrame, work: Path) -> pd.DataFrame:
    """Return the terms of each measured server, with their `times` per token and their `row`."""
    models = {
        (model, weights, cache): kernels_of(serving / "models" / model, weights, cache, work)
        for model, weights, cache in set(zip(rows.model, rows.weights, rows.cache, strict=True))
    }
    calls, facts = [], []
    each: Any
    for each in rows.itertuples():
        context = each.prompt + each.generate // 2
        for own, launches in models[each.model, each.weights, each.cache]:
            calls.append(Call(each.gpu, each.gpus, each.users, 1, context, own))
            calls.append(Call(each.gpu, each.gpus, 1, each.prompt, 0, own))
            facts.append((each.Index, each.gpu, False, launches))
            facts.append((each.Index, each.gpu, True, launches * (each.users - 1) / each.generate))
    columns = ["row", "gpu", "of_prompt", "times"]
    return terms_of(calls, work).join(pd.DataFrame(facts, columns=columns), on="call")
