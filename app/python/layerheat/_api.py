"""The package's functions. What they need is imported when they are called."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard

from ._commands import Option, Program, options_of, run, scratch_folder
from ._error import Error
from ._progress import Progress
from ._results import ROW_OPTIONS, Analysis, Comparison, Tuning

if TYPE_CHECKING:
    import onnx
    import torch

    from ._block import Recording

File: TypeAlias = "str | os.PathLike[str] | onnx.ModelProto"

RESULT_FILES = ("report.json", "model.layerheat")
IN_THE_RUN = ("amp", "fp16", "bf16")  # A step that was recorded so is predicted as it is.


def stats(
    model: Callable[..., object] | File,
    args: object = (),
    kwargs: Mapping[str, object] | None = None,
    backward: bool = False,
    *,
    progress: bool | None = None,
    **options: object,
) -> Analysis:
    """Count params, MACs, FLOPs and activations, for each node and module.

    Args:
        model: A module or any other callable, which is called, and whose weights and optimizers are
            left as they were; the path of a model, a trace or a saved analysis; or an
            `onnx.ModelProto`.
        args: A tensor, or a tuple of the positional arguments. A file takes arrays too.
        kwargs: The keyword arguments.
        backward: Also count a module's backward pass, from its output's `loss` if it has one, and
            otherwise from all outputs.
        progress: Whether long work says what it does. The default is to do so in a terminal or a
            notebook.
        options: The options of `layerheat stats --help`, with _ for -, as in `by="module"`,
            `input=(1, 3, 224, 224)` or `dim={"seq": 128}`. For a module, `optimizer` adds the
            backward pass and an optimizer's step: give your own, or a name such as "adamw".

    Raises:
        Error: For every failure.
    """
    return analyse("stats", model, args, kwargs, backward, progress, options)


def profile(
    model: Callable[..., object] | File,
    args: object = (),
    kwargs: Mapping[str, object] | None = None,
    backward: bool = False,
    device: str | torch.device = "auto",
    *,
    progress: bool | None = None,
    **options: object,
) -> Analysis:
    """Count as `stats` does, and measure each layer's latency.

    Args:
        device: "cpu", "cuda", "cuda:N", or "auto", which takes a GPU if there is one. A module is
            moved there with its arguments, and back afterwards.
        options: The options of `layerheat profile --help`. A module takes these running options:
            `runs`, `time`, `warmup`, `threads`, `precision`, `cudnn_benchmark` and `deterministic`.

    The other arguments are those of `stats`.
    """
    return analyse(
        "profile", model, args, kwargs, backward, progress, {**options, "device": device}
    )


def predict(
    model: Callable[..., object] | File,
    args: object = (),
    kwargs: Mapping[str, object] | None = None,
    backward: bool = False,
    *,
    gpu: str | os.PathLike[str],
    progress: bool | None = None,
    **options: object,
) -> Analysis:
    """Count as `stats` does, and predict each layer's latency on a GPU that need not be there.

    Args:
        gpu: One of `layerheat predict --list`, such as "h100", or the path of a GPU's description.
        options: The options of `layerheat predict --help`, such as `precision="amp"`.

    The other arguments are those of `stats`.
    """
    if not isinstance(gpu, (str, os.PathLike)) or gpu in ("", "all") or "," in os.fsdecode(gpu):
        raise Error(
            f'A result holds the times of one GPU, as in gpu="h100", not of {gpu!r}. '
            "Call predict once for each."
        )
    return analyse("predict", model, args, kwargs, backward, progress, {**options, "gpu": gpu})


def record(steps: int = 50, **options: object) -> Recording:
    """Record a block of code that runs once, for real, such as a training loop.

    Use it as `with layerheat.record() as recording`, call `recording.step()` after each step, and
    read `recording.result` after the block.

    Args:
        steps: After this many steps the block goes on without being recorded.
        options: The report's options, such as `by="module"`.
    """
    from ._block import Recording

    options_of(options)
    return Recording(steps, options)


def compare(
    a: Analysis | Callable[..., object] | File,
    b: Analysis | Callable[..., object] | File | None = None,
    args: object = (),
    kwargs: Mapping[str, object] | None = None,
    backward: bool = False,
    *,
    progress: bool | None = None,
    **options: object,
) -> Comparison:
    """Match two models layer by layer, and show how B differs from A.

    Args:
        a: A module or any other callable, a result of `stats` or `profile`, a path, or an
            `onnx.ModelProto`.
        b: The other model, in any of those forms. Leave it out if `a` is the path of a saved
            comparison, or to compare `a` with itself under options that end in _b.
        options: The options of `layerheat compare --help`. `profile=True` times the two in turns,
            `outputs=True` holds their results against each other, and `names=("old", "new")` names
            them.

    The other arguments are those of `stats`, and apply to both models.
    """
    check_kwargs(kwargs)
    check_names(options.get("names"))
    if b is None and is_live(a):
        if not any(name.endswith("_b") for name in options):
            raise Error(
                "compare needs two models. Pass a second one, or an option such as "
                'precision_b="bf16".'
            )
        b = a
    only_rows = options.keys() <= set(ROW_OPTIONS) and not backward
    if isinstance(a, Analysis) and isinstance(b, Analysis) and only_rows:
        return Comparison._of_results(a, b, options)
    with scratch_folder() as folder, Progress(progress) as shown:
        sides: dict[str, Any] = {"A": a} if b is None else {"A": a, "B": b}
        live = {name: side for name, side in sides.items() if is_live(side)}
        files: dict[str, str | Path] = {
            name: side_file(side, folder, name) for name, side in sides.items() if name not in live
        }
        more: list[Option] = [("as_original", Analysis in (type(a), type(b)))]
        if any(not isinstance(sides[name], Analysis) for name in files):
            more += data_options(args, kwargs or {}, folder)
        if backward and files:
            raise Error("backward=True needs two modules. A file has only its forward pass.")
        if live:
            from ._pairs import record_sides

            files |= record_sides(live, (args, kwargs or {}, backward), options, folder, shown)
            options = {key: value for key, value in options.items() if "optimizer" not in key}
            predicts = options.get("predict") or options.get("predict_b")
            more.append(("took_turns", len(live) == 2 and not predicts))
        models = [files[name] for name in sides]
        return Comparison(
            *report_and_save("compare", models, options, more, folder, shown), options
        )


def tune(
    model: Callable[..., object] | File,
    args: object = (),
    kwargs: Mapping[str, object] | None = None,
    backward: bool = False,
    device: str | torch.device = "auto",
    *,
    progress: bool | None = None,
    **options: object,
) -> Tuning:
    """Try faster ways to run a model, and find the fastest whose outputs still agree.

    The model is left as it was. Ctrl+C returns what has been measured until then.

    Args:
        model: A module or any other callable, the path of a model or of a saved tuning, or an
            `onnx.ModelProto`.
        options: `budget`, in seconds (default: 600); `rtol` and `atol`; and the running options of
            `profile`, which apply to each variant.

    The other arguments are those of `profile`.
    """
    check_kwargs(kwargs)
    options = {**options, "device": device}
    with scratch_folder() as folder, Progress(progress) as shown:
        saved = folder / "tuning"
        if is_live(model):
            from ._subject import Order
            from ._tuning import Tuner

            saved.mkdir()
            order = Order(model, args, dict(kwargs or {}), backward, folder)
            Tuner(order, options, saved, shown).run()
        elif backward:
            raise Error("backward=True needs a torch.nn.Module. A file has only its forward pass.")
        else:
            source = file_of(model, folder / "model.onnx", "a torch.nn.Module, a function")
            more = [*data_options(args, kwargs or {}, folder), *options_of(options)]
            try:
                run("tune", [source], [*more, ("save", saved)], folder, shown)
            except KeyboardInterrupt:
                if not (saved / "tuning.json").exists():
                    raise
        return Tuning(saved)


def is_live(model: object) -> TypeGuard[Callable[..., object]]:
    return callable(model) and not isinstance(model, type) and "torch" in sys.modules


def check_kwargs(kwargs: object) -> None:
    if not isinstance(kwargs, Mapping | None):
        raise Error("kwargs must be a dictionary. Pass several arguments as one tuple: (x, y).")


def check_names(names: object) -> None:
    """Refuse wrong names before anything is timed."""
    if names is not None and not (
        isinstance(names, (tuple, list))
        and len(names) == 2
        and all(isinstance(name, str) and name.strip() and "," not in name for name in names)
    ):
        raise Error(
            f'names takes two names without commas, as in ("eager", "compiled"), not {names!r}.'
        )


def side_file(side: Analysis | File, folder: Path, name: str) -> str | Path:
    """Return the file of one side of a comparison. Errors call a result by `name`."""
    if not isinstance(side, Analysis):
        return file_of(
            side,
            folder / f"{name.lower()}.onnx",
            "a module, a result of stats or profile",
        )
    return side._write_models(folder)[0].rename(folder / name)


def report_and_save(
    command: str,
    models: list[str | Path],
    keywords: Mapping[str, object],
    more: list[Option],
    folder: Path,
    progress: Progress,
) -> tuple[bytes, bytes]:
    """Run a command, and return its JSON report and its saved form."""
    with Program(folder) as program:
        ask_for_result(program, command, models, [*more, *options_of(keywords)])
        return result_of(program, progress)


def ask_for_result(
    program: Program, command: str, models: list[str | Path], options: list[Option]
) -> None:
    report, saved = (program.folder / name for name in RESULT_FILES)
    program.send(command, models, [*options, ("output", report), ("save", saved)])


def result_of(program: Program, progress: Progress) -> tuple[bytes, bytes]:
    program.finish(progress)
    report, saved = (program.folder / name for name in RESULT_FILES)
    return report.read_bytes(), saved.read_bytes()


def is_instance(value: object, package: str, *names: str) -> bool:
    """Test for a class without importing its package. A caller with such a value has done so."""
    kind: Any = sys.modules.get(package)
    for name in names:
        kind = getattr(kind, name, None)
    return kind is not None and isinstance(value, kind)


def file_of(model: object, spare: Path, what_else: str) -> str | Path:
    """Return the model's own file, or `spare` once it is written."""
    if isinstance(model, (str, os.PathLike)):
        return os.path.expanduser(os.fsdecode(model))  # noqa: PTH111 - Path would drop a leading ./
    if not is_instance(model, "onnx", "ModelProto"):
        raise Error(
            f"This call cannot take a {type(model).__name__}. "
            f"Pass {what_else}, a path or an onnx.ModelProto."
        )
    try:
        sys.modules["onnx"].save(model, spare)
    except Exception as problem:
        raise Error(
            f"The ModelProto could not be written ({problem}). Save it with "
            "save_as_external_data=True, and pass its path."
        ) from problem
    return spare


def data_options(args: object, kwargs: Mapping[str, object], folder: Path) -> list[Option]:
    """Return the options that give a model file the arrays' values, or else their shapes."""
    options: list[Option] = []
    named = [("", value) for value in (args if isinstance(args, tuple) else (args,))]
    for index, (name, given) in enumerate([*named, *kwargs.items()]):
        prefix = f"{name}=" if name else ""
        value: Any = given
        if is_instance(value, "torch", "Tensor"):
            if value.is_meta or str(value.dtype).startswith(("torch.bfloat", "torch.float8")):
                options.append(("input", f"{prefix}{list(value.shape)}:{value.dtype}"))
                continue
            try:
                value = value.numpy(force=True)
            except (TypeError, RuntimeError) as problem:
                raise Error(
                    f"A model file cannot take this tensor ({problem}). Pass a dense one of a "
                    "type that NumPy has, or its shape as input=(1, 3, 224, 224)."
                ) from problem
        if is_instance(value, "numpy", "ndarray"):
            sys.modules["numpy"].save(folder / f"{index}.npy", value)
            options.append(("data", f"{prefix}{folder / f'{index}.npy'}"))
        elif name and isinstance(value, (int, float, str)):
            options.append(("value", f"{prefix}{value}"))
        else:
            raise Error(
                f"A model file cannot take a {type(value).__name__} here. Pass tensors or arrays, "
                "numbers by their names in kwargs, or shapes as input=(1, 3, 224, 224)."
            )
    return options


def analyse(
    command: str,
    model: Any,  # noqa: ANN401 - whatever the caller passed
    args: object,
    kwargs: Mapping[str, object] | None,
    backward: bool,
    progress: bool | None,
    options: dict[str, object],
) -> Analysis:
    try:
        return analyse_once(command, model, args, kwargs, backward, progress, options)
    except Error as refusal:
        if not refusal._recipe or command == "profile" or not find_spec("transformers"):
            raise
        from ._folders import built

        module, inputs, rest = built(refusal, options)
    if kwargs or not isinstance(args, tuple) or args:
        inputs = dict(kwargs or {})
    return analyse_once(command, module, args, inputs, False, progress, rest, from_folder=True)


def analyse_once(
    command: str,
    model: Any,  # noqa: ANN401 - whatever the caller passed
    args: object,
    kwargs: Mapping[str, object] | None,
    backward: bool,
    progress: bool | None,
    options: dict[str, object],
    from_folder: bool = False,
) -> Analysis:
    check_kwargs(kwargs)
    with scratch_folder() as folder, Progress(progress) as shown:
        more: list[Option] = []
        if is_live(model):
            from ._live import record_alone, take_settings
            from ._subject import Order

            timed = command == "profile"
            order = Order(model, args, dict(kwargs or {}), backward, folder, timed=timed)
            order.from_folder, order.for_gpu = from_folder, options.get("gpu") is not None
            order.add_optimizer(options.pop("optimizer", None))
            if command != "predict":
                command = "stats"  # The recording holds the times already.
            else:
                precision = options.pop("precision", None)
                if order.optimizer is not None and isinstance(precision, str):
                    order.precision = precision  # Only a run tells the step's memory.
                more = [("precision", None if order.precision in IN_THE_RUN else precision)]
            options = take_settings(order, options)
            more += options_of(options)
            with Program(folder, waits_long=True) as program:
                record_alone(
                    order, shown, lambda file: ask_for_result(program, command, [file], more)
                )
                return Analysis(*result_of(program, shown), options)
        if backward:
            raise Error("backward=True needs a torch.nn.Module. A file has only its forward pass.")
        source = file_of(
            model, folder / "model.onnx", "a torch.nn.Module, a function that uses PyTorch"
        )
        more = data_options(args, kwargs or {}, folder)
        return Analysis(*report_and_save(command, [source], options, more, folder, shown), options)
