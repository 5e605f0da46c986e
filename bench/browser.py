"""The part of the features' benchmark that holds the pages to their goals, by itself."""

from bench.features import measure_browser as measure
from bench.features.report import show_browser as show

__all__ = ["measure", "show"]
