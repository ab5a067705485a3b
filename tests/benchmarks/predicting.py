"""Predictions against measurements that the fit has not read, and what predicting costs.

LAYERHEAT_LATENCIES names the folder of published latencies.
"""

import csv
import json
import math
import os
import statistics
import sys
from pathlib import Path

import torch
import transformers
from harness import PROGRAM, ROOT, Report, measure

os.environ["LAYERHEAT"] = str(PROGRAM)
sys.path.append(str(ROOT / "app/python"))
import layerheat

LISTED = {
    "Tesla_T4": "t4",
    "Tesla_V100-PCIE-32GB": "v100",
    "NVIDIA_A100-PCIE-40GB": "a100-40gb",
    "NVIDIA_L4": "l4",
    "NVIDIA_H100_80GB_HBM3": "h100",
}


def transformer(data, name):
    """As NeuSight builds it."""
    config = transformers.AutoConfig.from_pretrained(data / f"models/neusight_{name}.json")
    kind = "SequenceClassification" if name.startswith("bert") else "CausalLM"
    with torch.device("meta"):
        loader = getattr(transformers, f"AutoModelFor{kind}")
        return loader.from_config(config, attn_implementation="eager").eval()


def described(data, device, folder):
    """A GPU that is not listed, as a user would describe it."""
    rows = csv.DictReader((data / "operators/neusight_devices.csv").read_text().splitlines())
    row = next(each for each in rows if each["Device"] == device.replace("_", " "))
    peak = float(row["SingleFLOPs"] or row["SingleFLOPsMM"]) / 1000
    figures = {"memory_gib": "Dev_Mem", "bandwidth_gb_s": "Mem_Bw", "cache_mib": "L2Cache"}
    gpu = {key: float(row[column]) for key, column in figures.items()}
    path = folder / f"{device}.json"
    path.write_text(json.dumps(gpu | {"name": device, "fp32_tflops": peak, "fp16_tflops": peak}))
    return path


def transformers_in_fp32(report):
    if "LAYERHEAT_LATENCIES" not in os.environ:
        print("skip BERT and GPT-2: LAYERHEAT_LATENCIES is not set")
        return
    data = Path(os.environ["LAYERHEAT_LATENCIES"])
    models = {name: transformer(data, name) for name in ("bert_large", "gpt2_large")}
    errors = {}
    for row in csv.DictReader((data / "models/neusight_transformers.csv").read_text().splitlines()):
        if row["model_name"] not in models or row["option"]:  # The others are compiled.
            continue
        gpu = LISTED.get(row["device"]) or described(data, row["device"], report.folder)
        tokens = torch.ones(int(row["batch"]), int(row["seqlen"]), dtype=torch.long, device="meta")
        result = layerheat.predict(models[row["model_name"]], tokens, gpu=gpu, precision="fp32")
        times = result.to_dict()["profile"]["latency_us"]
        truth = 1e3 * float(row["label_all_e2e_latency"])
        peers = [
            1e3 * float(row[f"{peer}_all_e2e_latency"] or "nan")
            for peer in ("neusight", "roofline")
        ]
        figures = [100 * abs(time / truth - 1) for time in (times["median"], *peers)]
        figures.append(100 * (times["p5"] <= truth <= times["p95"]))
        groups = ("listed", gpu) if row["device"] in LISTED else ("described",)
        for group in (*groups, "all"):
            errors.setdefault(group, []).append(figures)
    means = {
        group: [statistics.fmean(each) for each in zip(*rows, strict=True)]
        for group, rows in errors.items()
    }
    for group, (ours, theirs, plain, inside) in means.items():
        roofline = "" if math.isnan(plain) else f", a plain roofline {plain:.1f}%"
        print(
            f"     {group}, {len(errors[group])} rows, {inside:.0f}% inside the interval:", end=" "
        )
        print(f"mean error {ours:.1f}%, NeuSight {theirs:.1f}%{roofline}")
    report.check(
        "BERT and GPT-2 on listed GPUs: NeuSight's error over ours",
        means["listed"][1] / means["listed"][0],
        1,
    )
    report.check("BERT and GPT-2: % inside the interval", means["all"][3], 90)


def cost(report):
    import models

    paths = {"Llama-3-70B": ROOT / "tests/data/decoders/llama3_70b"}
    paths |= {
        f"{name}, {kind}": models.model_file(report.folder, name, kind)
        for name, kind in (("resnet50", "onnx"), ("bert_base", "pt2"))
    }
    for label, path in paths.items():
        commands = [PROGRAM, "stats", path], [PROGRAM, "predict", path, "--gpu=h100"]
        turns = [[measure(command, 5).seconds for command in commands] for _ in range(7)]
        stats, predict = map(min, zip(*turns, strict=True))
        report.check(
            f"{label}: predict {predict:.3f} s / stats {stats:.3f} s", predict / stats, most=1.1
        )


if __name__ == "__main__":
    Report(__doc__).run(transformers_in_fp32, cost)
