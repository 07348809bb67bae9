"""What the functions of the Python API share."""

from collections.abc import Mapping
from os import PathLike

FilePath = str | PathLike[str]


def refuse_unknown(options: Mapping[str, object], allowed: type) -> None:
    """As Python does for named arguments, which it cannot for those of a TypedDict."""
    if unknown := options.keys() - allowed.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
