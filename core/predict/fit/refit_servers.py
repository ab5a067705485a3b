"""Fit a server's kernels, write served.json, and print the errors. docs/serving.md has the method.

core/timing/timings/forecast.cpp has the formula of a term.
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import torch
from server_samples import GPUS, operator_terms, server_terms

KEYS = [*GPUS.values(), "any"]
# No table has the kernel that selects tokens, so it takes the figures of the nearest one.
BORROWED = {"token_selection": "latent_attention"}
# The factors that are fitted to whole servers. Each has the kinds whose times it multiplies, and
# its weight in the penalty. The others multiply the rest, or are times in microseconds.
KINDS_OF_FACTOR = {
    "small_starts": ("pointwise", "quantizing8", "quantizing4"),
    "scans": ("scan_step", "prompt_scan"),
    "selection": ("token_selection",),
}
MEASURED_BY_TABLES = ("work", "starts", "small_starts", "prompt_factor")
GUESSES = {"scans": 1.0, "selection": 1.0, "step_us": 200.0, "user_us": 5.0, "prompt_us": 1000.0}
SOURCE = "NVIDIA's ai-dynamo/aiconfigurator, with runs of SemiAnalysisAI/InferenceX"

Factors = dict[str, torch.Tensor]


def column(values: "pd.Series[float] | pd.Series[int] | pd.Series[bool]") -> torch.Tensor:
    return torch.tensor(values.to_numpy())


def minimize(parameters: list[torch.Tensor], loss: Callable[[], torch.Tensor]) -> None:
    optimizer = torch.optim.LBFGS(
        parameters, max_iter=150, history_size=30, line_search_fn="strong_wolfe"
    )

    def step() -> torch.Tensor:
        optimizer.zero_grad()
        total = loss()
        total.backward()
        return total

    optimizer.step(step)


def distance(predicted: torch.Tensor, true: torch.Tensor) -> torch.Tensor:
    """The absolute error of the logarithm, rounded near zero, so that outliers do little."""
    return torch.hypot((predicted / true).log(), torch.tensor(0.03))


class Terms:
    def __init__(self, table: pd.DataFrame, kinds: list[str]) -> None:
        self.gpu = column(table.gpu.map(KEYS.index))
        self.kind = column(table.kind.map(kinds.index))
        self.compute, self.memory = column(table.compute), column(table.memory)
        self.kernels = column(table.kernels)

    def times(self, figures: torch.Tensor) -> torch.Tensor:
        """`figures` has two efficiencies and the time to start, by GPU and kind."""
        compute, memory, start_us = figures[self.gpu, self.kind].T
        cubes = (self.compute / compute).pow(3) + (self.memory / memory + 1e-9).pow(3)
        return torch.add(cubes.pow(1 / 3), self.kernels * start_us)


def fit_kernels(table: pd.DataFrame, kinds: list[str]) -> torch.Tensor:
    """A GPU's figures are drawn to the common ones, which it keeps where it has no data."""
    terms, call = Terms(table, kinds), column(table.call)
    calls = table.groupby("call")[["gpu", "table", "true_us"]].first()
    true = column(calls.true_us)
    weights = column(1 / calls.groupby(["gpu", "table"]).true_us.transform("count"))
    common = torch.zeros(len(kinds), 3, requires_grad=True)
    own = torch.zeros(len(KEYS), len(kinds), 3, requires_grad=True)

    def figures() -> torch.Tensor:
        compute, memory, start = (common + own).unbind(-1)
        return torch.stack([(compute + 0.5).sigmoid(), (memory + 1).sigmoid(), 5 * start.exp()], -1)

    def predicted() -> torch.Tensor:
        return torch.zeros_like(true).index_add(0, call, terms.times(figures()))

    def loss() -> torch.Tensor:
        penalty = 0.0003 * common.square().sum() + 0.002 * own.square().sum()
        return (weights * distance(predicted(), true)).sum() + penalty

    minimize([common, own], loss)
    calls["error"] = (predicted() / true - 1).abs().detach().numpy()
    print(calls.pivot_table("error", "table", "gpu", "median").round(2).to_string())
    found = figures().detach()
    for kind, lender in BORROWED.items():
        found[:, kinds.index(kind)] = found[:, kinds.index(lender)]
    return found


class Servers:
    def __init__(
        self, rows: pd.DataFrame, table: pd.DataFrame, kinds: list[str], figures: torch.Tensor
    ) -> None:
        self.rows, self.kinds, self.figures = rows, kinds, figures
        self.terms, self.row = Terms(table, kinds), column(table.row)
        self.times, self.of_prompt = column(table.times), column(table.of_prompt)
        self.true = column(1e3 * rows.time_per_token_ms)
        self.users, self.prompts = column(rows.users), column((rows.users - 1) / rows.generate)

    def corrected(self, factors: Factors) -> torch.Tensor:
        scales = []
        for kind in self.kinds:
            name = next((key for key, own in KINDS_OF_FACTOR.items() if kind in own), "starts")
            work = factors["work" if name.endswith("starts") else name]
            scales.append(torch.stack([1 / work, 1 / work, factors[name]]))
        scaled = self.figures * torch.stack(scales)
        return torch.cat([scaled[..., :2].clamp(max=1), scaled[..., 2:]], -1)

    def predicted(self, factors: Factors) -> torch.Tensor:
        times = self.terms.times(self.corrected(factors)) * self.times
        times = torch.where(self.of_prompt, times * factors["prompt_factor"], times)
        outside = factors["step_us"] + self.users * factors["user_us"]
        return (outside + self.prompts * factors["prompt_us"]).index_add(0, self.row, times)

    def fit(self, chosen: "pd.Series[bool]") -> Factors:
        """What the tables measured stays close to them. A model with many rows counts less."""
        starts = dict.fromkeys(MEASURED_BY_TABLES, 1.0) | GUESSES
        firmness = torch.tensor(
            [0.005 if name in MEASURED_BY_TABLES else 0.0007 for name in starts]
        )
        logs = torch.zeros(len(starts), requires_grad=True)
        weights = column(chosen * self.rows.groupby("model").users.transform("count") ** -0.5)

        def factors() -> Factors:
            return dict(zip(starts, torch.tensor([*starts.values()]) * logs.exp(), strict=True))

        def loss() -> torch.Tensor:
            errors = weights * distance(self.predicted(factors()), self.true)
            return errors.sum() / weights.sum() + (firmness * logs.square()).sum()

        minimize([logs], loss)
        return {name: value.detach() for name, value in factors().items()}

    def held_out(self, by: str) -> torch.Tensor:
        """Return the predictions, each from a fit without the rows that have its value of `by`."""
        times = torch.zeros_like(self.true)
        for value in self.rows[by].unique():
            unseen = self.rows[by] == value
            times = torch.where(column(unseen), self.predicted(self.fit(~unseen)), times)
        return times


def as_text(servers: Servers, factors: Factors, interval: list[float]) -> str:
    head: dict[str, object] = {
        name: round(float(factors[name]), 2)
        for name in factors
        if name.endswith(("_us", "_factor"))
    }
    lines = [
        f'"{name}": {json.dumps(value)}' for name, value in (head | {"range": interval}).items()
    ]
    gpus = []
    for key, figures in zip(KEYS, servers.corrected(factors).tolist(), strict=True):
        rows = [
            f'  "{kind}": {json.dumps([float(f"{each:.3g}") for each in own])}'
            for kind, own in zip(servers.kinds, figures, strict=True)
        ]
        gpus.append(f' "{key}": {{\n' + ",\n".join(rows) + "}")
    columns = ["compute efficiency", "memory efficiency", "microseconds per kernel"]
    lines += ['"gpus": {\n' + ",\n".join(gpus) + "}", f'"columns": {json.dumps(columns)}']
    return "{\n" + ",\n".join([*lines, f'"fitted_to": {json.dumps(SOURCE)}']) + "\n}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("servers", type=Path, metavar="SERVERS")
    parser.add_argument("--work", type=Path, default=Path("build/fit"))
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    torch.set_default_dtype(torch.float64)
    operators = operator_terms(options.data, options.servers, options.work)
    kinds = [*operators.kind.unique(), *BORROWED]
    rows = pd.read_csv(options.servers / "measured.csv")
    table = server_terms(options.servers, rows, options.work)
    servers = Servers(rows, table, kinds, fit_kernels(operators, kinds))
    factors, unseen = servers.fit(rows.users > 0), servers.held_out("model")
    print({name: round(float(value), 2) for name, value in factors.items()})
    interval = [round(float((servers.true / unseen).quantile(tail)), 2) for tail in (0.05, 0.95)]
    predictions = {
        "fitted": servers.predicted(factors),
        "model left out": unseen,
        "GPU left out": servers.held_out("gpu"),
    }
    errors = pd.DataFrame({k: (v / servers.true - 1).abs().numpy() for k, v in predictions.items()})
    mixtures = table[table.kind.str.contains("experts")].row
    for groups in (rows.index.isin(mixtures), rows.model):
        print(errors.groupby(groups).agg(["median", "mean"]).round(3).to_string())
    (Path(__file__).parents[1] / "served.json").write_text(as_text(servers, factors, interval))


if __name__ == "__main__":
    main()
