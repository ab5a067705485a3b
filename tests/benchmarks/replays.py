"""How fast a replayed step of 5,000 kernels is placed, and a real one beside TraceLens.

The cases are large and real. The second needs the recordings in ../shared/replays.
"""

import importlib.util
import json
import shutil
import sys

from harness import PROGRAM, ROOT, Report, measure

sys.path.append(str(ROOT / "tests/models"))
import servers

REAL = ROOT.parent / "shared/replays"
PEER = """import sys
from TraceLens.Trace2Tree.trace_capture_merge_experimental import merge_capture_trace_into_graph
assert merge_capture_trace_into_graph(*sys.argv[1:]) is not None"""


def large(report):
    layers = 625
    trace = servers.replay(layers).write(report.folder / "replay.json")
    capture = servers.capture(layers).write(report.folder / "replay.capture.json")
    folder = servers.write_folder(layers, report.folder / "served")
    decoder = [folder, "--batch", "4", "--context", "8"]

    def seconds(*words):
        return measure([PROGRAM, "stats", *words]).seconds

    report.check("5,003 kernels alone: s", seconds(trace), most=0.2)
    report.check("with their capture: s", seconds(trace, "--capture", capture), most=0.2)
    added = seconds(*decoder, "--timings", trace) - seconds(*decoder)
    report.check("on a decoder, less the decoder alone: s", added, most=0.2)


def real(report):
    if not REAL.exists():
        print("skip the real replay: its recordings are not here")
        return
    trace, capture = REAL / "sglang_decode.json.gz", REAL / "sglang_decode.capture.json.gz"
    ours, theirs = measure([PROGRAM, "stats", trace, "--capture", capture]).seconds, None
    if importlib.util.find_spec("TraceLens"):
        folder = report.folder / "capture_traces"
        folder.mkdir(exist_ok=True)
        shutil.copyfile(capture, folder / "capture.json.gz")
        index = folder / "execution_details.json"
        index.write_text(
            json.dumps([{"file": "capture.json.gz", "batch_size": 32, "mode": "FULL"}])
        )
        theirs = measure([sys.executable, "-c", PEER, folder, index, trace], repeats=3).seconds
    report.check_against("SGLang's step with its capture", "TraceLens", theirs, ours, 2)


Report(__doc__).run(large, real)
