"""Fit the predictions to published latencies, write fitted.json, and print the errors.

docs/predicting.md says what the two folders hold, and where the data comes from.
Every error is measured on families of models that the fit had not seen.
"""

import argparse
import json
import zlib
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from roofline import (
    BORROWED,
    FITTED,
    GROUPS,
    KINDS,
    Batch,
    Roofline,
    fit,
    fitted_as,
    is_fitted,
    place_of,
)
from samples import UNSEEN_TRACES, Sample, all_samples, trace_samples

FOLDS = 5
LEAST_ROWS = 20  # A kind of kernel counts as measured with this many single operators.
# Other families err a little more than the fitted ones did, so the models' range has room to spare.
TAILS = {"models": 0.03, "operators": 0.05, "none": 0.05}
SOURCES = [
    "timm's benchmarks (huggingface/pytorch-image-models)",
    "NVIDIA's ConvNets (NVIDIA/DeepLearningExamples)",
    "NeuSight's operators (sitar-lab/NeuSight)",
    "aiconfigurator's operators (ai-dynamo/aiconfigurator)",
    "torch.profiler traces of an H100 (AMD-AGI/TraceLens, sarchlab/triosim)",
]


def folds_of(samples: Sequence[Sample]) -> list[int]:
    """Return each sample's fold. NVIDIA's few families and the traces are spread over the folds."""
    few = sorted(
        {(each.source, each.family) for each in samples if each.source in ("nvidia", "trace")}
    )
    places = {family: place % FOLDS for place, (_, family) in enumerate(few)}
    return [places.get(each.family, zlib.crc32(each.family.encode()) % FOLDS) for each in samples]


def without_own_figures(model: Roofline) -> Roofline:
    common = Roofline().requires_grad_(False)
    common.load_state_dict(model.state_dict())
    for part in (common.of_gpu, common.of_group, common.own, common.own_kernel):
        part.zero_()
    return common


def held_out(samples: Sequence[Sample]) -> pd.DataFrame:
    """Return each sample's true time divided by its predictions, with its fold held out."""
    rows = []
    folds = folds_of(samples)
    for fold in range(FOLDS):
        model = fit([each for each, own in zip(samples, folds, strict=True) if own != fold])
        unseen = [each for each, own in zip(samples, folds, strict=True) if own == fold]
        batch = Batch(unseen)
        times = zip(model(batch).tolist(), without_own_figures(model)(batch).tolist(), strict=True)
        for sample, (own_us, common_us) in zip(unseen, times, strict=True):
            plain_us = sum(kernel.plain_us for kernel in sample.kernels)
            predictions = {"own": own_us, "common": common_us, "plain": plain_us}
            row = {name: sample.latency_us / time for name, time in predictions.items()}
            labels = {"source": sample.source, "gpu": sample.gpu, "precision": sample.precision}
            rows.append(
                row | labels | {"fold": fold, "family": sample.family, "real_us": sample.latency_us}
            )
    return pd.DataFrame(rows)


def error_ranges(ratios: pd.DataFrame) -> dict[str, list[float]]:
    operators = ratios[ratios.source.isin(["neusight", "aiconfigurator"])]
    models = ratios[ratios.source == "timm"]
    chosen = {"models": models.own, "operators": operators.own, "none": operators.common}
    ranges = {
        name: chosen[name].quantile([tail, 1 - tail]).round(2).tolist()
        for name, tail in TAILS.items()
    }
    ranges["none"][0] = min(ranges["none"][0], ranges["operators"][0])
    return ranges


def error_table(ratios: pd.DataFrame) -> pd.DataFrame:
    """A fold's interval comes from the other folds."""
    table = ratios.assign(error=(1 / ratios.own - 1).abs(), plain=(1 / ratios.plain - 1).abs())
    table["inside"] = False
    for fold in range(FOLDS):
        ranges = error_ranges(ratios[ratios.fold != fold])
        for name, rows in {
            "models": ratios.source == "timm",
            "operators": ratios.source != "timm",
        }.items():
            own = rows & (ratios.fold == fold)
            table.loc[own, "inside"] = ratios.own[own].between(*ranges[name])
    figures = table.groupby(["source", "gpu", "precision"]).agg(
        rows=("error", "count"),
        median=("error", "median"),
        mean=("error", "mean"),
        plain_median=("plain", "median"),
        plain_mean=("plain", "mean"),
        inside=("inside", "mean"),
    )
    return figures.round(3)


def layer_table(ratios: pd.DataFrame) -> pd.DataFrame:
    """Identical layers get the same time, so the ten slowest are counted without and with ties."""
    rows = {}
    for name, nodes in ratios[ratios.source == "trace"].groupby("family"):
        real, predicted = nodes.real_us, (nodes.real_us / nodes.own).round(6)
        slowest = real.nlargest(10).index
        rows[name] = {
            "nodes": len(nodes),
            "rank_correlation": real.rank().corr(predicted.rank()),
            "in_first_ten": slowest.isin(predicted.nlargest(10).index).sum(),
            "with_ties": slowest.isin(predicted.nlargest(10, keep="all").index).sum(),
            "predicted_over_real": predicted.sum() / real.sum(),
        }
    return pd.DataFrame(rows).T.round(2)


def evidence(samples: Sequence[Sample]) -> dict[tuple[int, bool, str], str]:
    """Return what was measured, by GPU, width and kind of kernel."""
    rows: dict[tuple[int, bool, str], int] = {}
    for sample in filter(is_fitted, samples):
        for key in {
            (fitted_as(sample.gpu), kernel.narrow, kernel.kind) for kernel in sample.kernels
        }:
            rows[key] = rows.get(key, 0) + 1
    with_models = {fitted_as(each.gpu) for each in samples if each.source == "timm"}
    found = {key: "operators" for key, count in rows.items() if count >= LEAST_ROWS}
    for key in rows:
        # Under autocast, hardly any product is in float32.
        if key[0] in with_models and (key[1] or key[2] in GROUPS["others"].split()):
            found[key] = "models"
        elif key[0] in with_models:
            found.pop(key, None)
    return {key: basis for key, basis in found.items() if key[2] not in BORROWED}


def as_text(model: Roofline, samples: Sequence[Sample], ranges: dict[str, list[float]]) -> str:
    """core/predict/fitted.cpp finds a GPU by its key at the start of a line."""
    efficiencies, kernels, seen = model.efficiencies(), model.kernel_us(), evidence(samples)
    hosts = model.hosts_us()
    ranges = ranges | {
        "host_us": [
            round(float(each)) for each in (0.6 * hosts.min(), hosts[-1], 1.25 * hosts.max())
        ]
    }
    parts = [f'"ranges": {json.dumps(ranges)}']
    for gpu, key in enumerate([*FITTED, "any"]):
        widths = []
        for narrow, width in enumerate(["wide", "narrow"]):
            lines = []
            for kind in [*KINDS, *BORROWED]:
                place = place_of(kind)
                figures = *efficiencies[gpu, narrow, place], kernels[gpu, narrow, place]
                row = [float(f"{figure:.3g}") for figure in figures]
                basis = seen.get((gpu, bool(narrow), kind), "none")
                lines.append(f'  "{kind}": {json.dumps([*row, basis])}')
            widths.append(f' "{width}": {{\n' + ",\n".join(lines) + "}")
        start = f'"{key}": {{"cache_speedup": {model.cache_speedup()[gpu]:.2f},\n'
        parts.append(start + ",\n".join(widths) + "}")
    columns = ["compute efficiency", "memory efficiency", "microseconds per kernel", "evidence"]
    parts += [f'"columns": {json.dumps(columns)}', f'"fitted_to": {json.dumps(SOURCES)}']
    return "{\n" + ",\n".join(parts) + "\n}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("traces", type=Path, metavar="TRACES")
    parser.add_argument("--work", type=Path, default=Path("build/fit"), help="for recorded graphs")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    samples = all_samples(options.data, options.traces, options.work)
    ratios = held_out(samples)
    print(error_table(ratios).to_string())
    model, unseen = fit(samples), list(trace_samples(options.traces, UNSEEN_TRACES))
    layers = pd.DataFrame(
        {
            "source": "trace",
            "family": each.family,
            "real_us": each.latency_us,
            "own": each.latency_us / time,
        }
        for each, time in zip(unseen, model(Batch(unseen)).tolist(), strict=True)
    )
    print(layer_table(pd.concat([ratios, layers], ignore_index=True)).to_string())
    text = as_text(model, samples, error_ranges(ratios))
    (Path(__file__).parents[1] / "fitted.json").write_text(text)


if __name__ == "__main__":
    main()
