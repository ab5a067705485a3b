"""Whole models, by the command and by the window's button."""

import csv
import shlex
from pathlib import Path

import pytest
import torch
from networks import EncoderLayer, network
from support import PROGRAM, ROOT, export, export_onnx, trace
from torch import nn

REAL = ROOT.parent / "shared/real"
WRITERS = {"onnx": export_onnx, "pt": trace, "pt2": export}


class Bert(nn.Module):
    """BERT-base, with its pooler."""

    def __init__(self):
        super().__init__()
        self.words, self.places, self.kinds = (nn.Embedding(rows, 768) for rows in (30522, 512, 2))
        self.norm, self.pool = nn.LayerNorm(768), nn.Linear(768, 768)
        self.layers = nn.Sequential(*(EncoderLayer() for _ in range(12)))
        assert sum(each.numel() for each in self.parameters()) == 109_482_240

    def forward(self, ids):
        places = self.places(torch.arange(ids.shape[1], device=ids.device))
        x = self.layers(self.norm(self.words(ids) + places + self.kinds(torch.zeros_like(ids))))
        return self.pool(x[:, 0]).tanh()


def click_profile(simulate, path, inputs=""):
    test = ["env", f"LAYERHEAT_GPU_MODEL={path}", f"LAYERHEAT_GPU_INPUTS={inputs}"]
    test += [Path(PROGRAM).with_name("gui_tests"), "--gtest_filter=*OnAGpu"]
    done, _ = simulate(*test)
    assert "[  PASSED  ] 1 test" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize("name", ["resnet50", "bert"])
def test_a_large_model(profile, simulate, tmp_path, name, form):
    if name == "bert":
        model, example = Bert().eval(), torch.ones(1, 128, dtype=torch.long)
    else:
        model, example = network(name)[0], torch.randn(1, 3, 224, 224)
    path = tmp_path / WRITERS[form](model, example)
    profile(path).assert_right()
    click_profile(simulate, path)
    path.unlink()


def real_models():
    if not REAL.exists():
        return [pytest.param("", "", marks=pytest.mark.skip(reason=f"other people's, in {REAL}"))]
    rows = csv.DictReader((REAL / "expected.csv").read_text().splitlines())
    return [(row["file"], row["arguments"]) for row in rows]


@pytest.mark.parametrize(("file", "arguments"), real_models())
def test_a_published_model(profile, simulate, file, arguments):
    words = shlex.split(arguments)
    if file == "silero_vad.onnx":  # It branches on values, and the simulator computes none.
        assert "while running If node" in profile(REAL / file, *words, status=3).message
        return
    profile(REAL / file, *words).assert_right()
    click_profile(simulate, REAL / file, "; ".join(words[1::2]))
