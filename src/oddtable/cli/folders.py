"""Where the tables are kept."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from platformdirs import user_data_path

Data = Annotated[
    Path | None,
    Parameter(help="The folder that holds the tables. By default, your own data folder.", metavar="FOLDER"),
]


def data_folder(given: Path | None) -> Path:
    return given or user_data_path("oddtable", appauthor=False)
