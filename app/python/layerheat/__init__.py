"""Count and time the layers of a PyTorch module or a model file.

>>> import layerheat
>>> layerheat.profile(model, example).save("report.html")  # doctest: +SKIP
"""

from ._error import Error

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "Comparison",
    "Error",
    "Tuning",
    "compare",
    "predict",
    "profile",
    "record",
    "stats",
    "tune",
]

# The rest is imported on first use, since the standard library's modules alone can take 50 ms.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._api import compare, predict, profile, record, stats, tune
    from ._results import Analysis, Comparison, Tuning
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'layerheat' has no attribute {name!r}")
        from . import _api

        return getattr(_api, name)

    def __dir__() -> list[str]:
        return [*__all__, *(name for name in globals() if name.startswith("__"))]
