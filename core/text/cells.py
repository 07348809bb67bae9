"""Values as the cells of a table."""

import io
import json
import re
from collections.abc import Iterable
from csv import writer
from typing import Any

from kgreport.core.text.names import one_line


def text(value: Any) -> str:
    if value is None:
        return ""
    return one_line(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def csv(lines: Iterable[Iterable[Any]]) -> str:
    file = io.StringIO()
    writer(file, lineterminator="\n").writerows(map(_inert, line) for line in lines)
    return file.getvalue()


def _inert(value: Any) -> str:
    """A spreadsheet would run text that begins as a formula does."""
    is_formula = isinstance(value, str) and re.match(r"\s*[=+@-]", value)
    return f"'{text(value)}" if is_formula else text(value)
