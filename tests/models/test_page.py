"""The HTML report, in Chromium."""

import itertools
import shutil
from pathlib import Path

import layerheat
import pytest
import torch
import torchvision
import transformers
from modules import convolutions, decoder, image, tokens
from playwright.sync_api import expect, sync_playwright
from recordings import Kineto
from support import ROOT, call, refusal
from torch import nn

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
SAMPLES = ROOT / "resources/samples"


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser):
    """Opens a file. No script may fail, and nothing but that file may be asked for."""
    page, problems, requests = browser.new_page(), [], []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: problems.append(message.text))
    page.on("dialog", problems.append)
    page.on("request", lambda request: requests.append(request.url))

    def open_file(source):
        if not isinstance(source, str):
            source.save("report.html")
        page.goto(Path(source if isinstance(source, str) else "report.html").absolute().as_uri())
        return page

    yield open_file
    page.close()
    assert problems == []
    assert len(requests) == 1


def box(page, name):
    return page.locator(f'.box[aria-label="{name}"]')


def column(page, title):
    titles = page.locator("#tables th").all_inner_texts()
    return page.locator(f"#tables td:nth-child({titles.index(title) + 1})").all_inner_texts()


def test_modules_open_and_close_and_a_click_gives_the_formula(show):
    page = show(layerheat.stats(torchvision.models.resnet18().eval(), torch.ones(1, 3, 224, 224)))
    page.get_by_role("button", name="Close all modules").click()
    expect(box(page, "layer2.0")).to_have_count(0)
    box(page, "layer2").click()
    box(page, "layer2.0").press("Enter")
    box(page, "layer2.0.conv1/conv2d").click()
    # 128 channels of 28 by 28, each from 64 channels of 3 by 3.
    expect(page.locator("#selection")).to_contain_text("57,802,752")
    expect(page.locator("#selection")).to_contain_text("resnet.py:")
    box(page, "layer2").click(position={"x": 20, "y": 10})
    expect(box(page, "layer2.0")).to_have_count(0)


def test_open_modules_push_their_neighbours_aside(show):
    page = show(layerheat.stats(decoder(), tokens()))
    closed = page.locator('.box[aria-expanded="false"]')
    while closed.count():
        closed.first.press("Enter")
    rects = page.eval_on_selector_all(
        ".box:not(.open) > rect", "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert len(rects) > 80
    for a, b in itertools.combinations(rects, 2):
        assert (
            a["right"] <= b["left"]
            or b["right"] <= a["left"]
            or a["bottom"] <= b["top"]
            or b["bottom"] <= a["top"]
        )


def test_the_metric_switches_figures_and_colours(show):
    page = show(layerheat.stats(convolutions().eval(), image()))
    last = box(page, "6/linear")
    expect(last).to_contain_text("15.7 k")  # Twice 2 rows of 392 by 10, and 20 for the bias.
    before = last.locator("rect").get_attribute("fill")
    page.get_by_role("button", name="Params").first.click()
    expect(last).to_contain_text("3.93 k")
    assert last.locator("rect").get_attribute("fill") != before
    expect(page.locator(".part").first).to_have_attribute("title", "module 6")


def test_a_closed_stack_is_summed_in_its_first_block(show):
    blocks = [nn.Sequential(nn.Linear(10, 10, bias=False), nn.ReLU()) for _ in range(5)]
    page = show(layerheat.stats(nn.Sequential(*blocks), torch.ones(10)))
    expect(box(page, "0")).to_contain_text("Σ 1.05 k")
    page.locator(".box", has_text="4 more").click()
    expect(box(page, "0")).to_contain_text("210")


def test_tables_sort_by_figures_filter_and_lead_to_the_graph(show):
    widths = [3, 900, 2, 40]
    model = nn.Sequential(*(nn.Linear(a, b, bias=False) for a, b in itertools.pairwise(widths)))
    page = show(layerheat.stats(model, torch.ones(3)))
    page.get_by_role("navigation", name="Tables").get_by_role("button", name="Nodes").click()
    for order in (["2.70 k", "1.80 k", "80"], ["80", "1.80 k", "2.70 k"]):
        page.locator("#tables th").get_by_role("button", name="MACs").click()
        assert column(page, "MACs") == order
    page.get_by_role("searchbox").fill("1/LIN")
    assert column(page, "Node") == ["1/linear"]
    page.locator("#tables tbody tr").click()
    expect(page.locator(".box.selected")).to_have_attribute("aria-label", "1/linear")


def test_times_name_their_source_and_unknown_figures_are_not_zero(show):
    assert (
        call("stats", ROOT / "tests/data/traces/two_steps.json", "-o", "trace.html").returncode == 0
    )
    page = show("trace.html")
    expect(page.locator(".graph")).to_contain_text("imported")
    page.get_by_role("button", name="Params").first.click()
    assert page.locator(".box.unknown").count() > 0


@pytest.mark.parametrize("in_notebook", [False, True])
def test_names_stay_text(show, in_notebook):
    name = "</script><img src=x onerror=alert(1)><!--\"'&amp; $& \u2028/* scripts */ 层"
    kind = name.replace("/", "")
    model = type(kind, (nn.Sequential,), {})()
    model.add_module(name, nn.Linear(2, 2))
    analysis = layerheat.stats(model, torch.ones(2))
    Path("notebook.html").write_text('<meta charset="utf-8">' + analysis._repr_html_())
    page = show("notebook.html").frame_locator("iframe") if in_notebook else show(analysis)
    page.locator("#tables tbody tr").first.click()
    assert page.locator("#selection h2").text_content() == f"{name}/linear"
    assert page.locator("h1").text_content() == kind
    assert page.locator("img").count() == 0


def test_a_comparison_leads_with_its_verdict_and_marks_both_graphs(show):
    comparison = layerheat.compare(
        SAMPLES / "resnet_mini.onnx", SAMPLES / "resnet_mini_separable.onnx"
    )
    page = show(comparison)
    verdict, *details = comparison.to_dict()["summary"]
    assert page.locator("#lead p").all_inner_texts() == [verdict]
    assert set(details) <= set(page.locator("#notes li").all_text_contents())
    page.locator("#tables tbody tr", has_text="changed").first.click()
    for graph in page.locator(".graph").all():
        expect(graph.locator(".box.selected.changed")).to_have_count(1)
    assert page.locator(".graph").count() == 2


def test_a_comparison_fits_the_screen_of_a_laptop(show):
    files = SAMPLES / "resnet_mini.onnx", SAMPLES / "resnet_mini_separable.onnx"
    page = show(layerheat.compare(*(layerheat.predict(file, gpu="h100") for file in files)))
    page.set_viewport_size({"width": 1366, "height": 768})
    cards = page.locator("#cards > *").all()
    assert [card.inner_text().split()[0].lower() for card in cards] == ["speed", "size", "accuracy"]
    for part in [*cards, *page.locator(".graph").all()]:
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator("#tables tbody tr").nth(2)).to_be_in_viewport(ratio=1)


def test_large_models_make_small_files():
    layerheat.stats(torchvision.models.resnet50().eval(), torch.ones(1, 3, 224, 224)).save("a.html")
    assert Path("a.html").stat().st_size < 1e6
    config = transformers.LlamaConfig(
        vocab_size=128256,
        hidden_size=8192,
        intermediate_size=28672,
        num_hidden_layers=80,
        num_attention_heads=64,
        num_key_value_heads=8,
    )
    with torch.device("meta"):
        analysis = layerheat.stats(
            transformers.LlamaForCausalLM(config), torch.zeros(1, 2048, dtype=torch.long)
        )
    assert analysis.totals["params"] == 70_553_706_496
    analysis.save("b.html")
    assert Path("b.html").stat().st_size < 5e6


def test_a_page_is_of_one_model_or_one_comparison():
    sample = SAMPLES / "resnet_mini.onnx"
    assert "layerheat compare" in refusal("stats", sample, sample, "--format", "html")
    assert "cannot write HTML" in refusal(
        "check", sample, "--max", "params=1G", "-o", "budget.html"
    )


def idle_trace():
    """After 2 ms in Python, kernels of 6 us start every 10 us."""
    trace = Kineto()
    trace.add("user_annotation", "ProfilerStep#1", 0, 42_000)
    trace.add("python_function", "data.py(7): load<b>", 0, 2000)
    for at in range(2000, 42_000, 10):
        trace.add("cpu_op", "aten::relu", at, 4)
        trace.launch(at + 3, ("relu", at + 4, 6))
    return layerheat.stats(trace.write())


def test_a_finding_and_the_list_both_lead_to_the_gap(show):
    page = show(idle_trace())
    expect(page.locator("#findings")).to_contain_text("load<b> (data.py:7)")
    first_gap = page.locator(".gap").first
    expect(first_gap).to_have_text("1. 2.00 ms Python code: load<b> (data.py:7)")
    for button in (page.get_by_role("button", name="Save 2.00 ms"), first_gap):
        page.get_by_role("button", name="Whole step").click()
        expect(first_gap).to_have_attribute("aria-pressed", "false")
        button.click()
        expect(first_gap).to_have_attribute("aria-pressed", "true")
        assert page.evaluate("[timeline.span, timeline.arrows.length]") == [1.5 * 2004, 1]


@pytest.mark.parametrize("span", [40_000, 4000, 400])
def test_the_timeline_is_as_full_as_the_gpu_is_busy(show, span):
    page = show(idle_trace())
    covered = """(span) => {
      timeline.show(2000, span);
      const pen = timeline.canvas.getContext("2d");
      const { data } = pen.getImageData(namesWidth, 2 * rowHeight, timeline.width, rowHeight - 3);
      const alphas = data.filter((_, at) => at % 4 === 3);
      return alphas.reduce((a, b) => a + b, 0) / 255 / alphas.length;
    }"""
    assert page.evaluate(covered, span) == pytest.approx(0.6, abs=0.03)


def test_a_finding_on_the_graph_selects_its_layer(show):
    with torch.device("meta"):
        model, x = nn.Sequential(nn.ReLU(), nn.Linear(4096, 4096)), torch.ones(4096, 4096)
    page = show(layerheat.predict(model, x, gpu="h100"))
    page.locator("#findings button").click()
    expect(page.locator("#selection h2").first).to_have_text("1/linear")
    expect(page.locator("#timeline")).to_be_hidden()


def test_a_training_step_has_its_memory_and_what_would_make_it_fit(show):
    options = "--prompt", "4k", "--batch", 2, "--train", "full", "--gpu", "h100"
    call("stats", ROOT / "tests/data/decoders/llama3_8b", *options, "-o", "step.html")
    page = show("step.html")
    expect(page.locator("#findings")).to_contain_text("checkpointed layers")
    expect(page.locator("#memory .holdings span")).to_have_text(
        ["weights", "optimizer state", "gradients", "activations", "temporaries"]
    )
    peak, line = (page.locator(f"#memory {part}").bounding_box() for part in ("circle", ".gpu"))
    assert peak["y"] < line["y"]
    page.locator("#memory circle").click()
    expect(page.locator("#selection")).to_contain_text("loss")
    page.get_by_role("button", name="Held at the peak").first.click()
    expect(page.locator("#parts")).to_contain_text("GiB")


def test_inference_has_no_chart_of_memory(show):
    expect(show(layerheat.stats(SAMPLES / "resnet_mini.onnx")).locator("#memory")).to_be_hidden()
