"""These tests write models with PyTorch and ONNX, and hold layerheat against those libraries."""

import pytest
import torch
from support import PROGRAM, ROOT


@pytest.fixture(autouse=True)
def seeded(tmp_path, monkeypatch):
    torch.manual_seed(0)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LAYERHEAT", str(PROGRAM))
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "app/python"))
