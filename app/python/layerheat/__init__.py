"""Count and time the layers of a PyTorch module or a model file.

>>> import layerheat
>>> layerheat.profile(model, example).save("report.html")  # doctest: +SKIP
"""

from ._api import compare, profile, stats
from ._error import Error
from ._results import Analysis, Comparison

__version__ = "0.1.0"
__all__ = ["Analysis", "Comparison", "Error", "compare", "profile", "stats"]
