"""Which format a report is wanted in."""

from pathlib import Path

from kgreport.core.errors import UsageError

SUFFIXES = {".md": "markdown", ".markdown": "markdown", ".txt": "markdown", ".json": "json"}


def choose(named: str | None, path: Path | None, has_template: bool) -> str:
    """The format named, else that of the file's suffix, else Markdown."""
    if path and not path.parent.is_dir():
        raise UsageError(f"There is no folder {path.parent}. Make it first.")
    if path and path.is_dir():
        raise UsageError(f"{path} is a folder. Give a file's name.")
    implied = SUFFIXES.get(path.suffix.lower()) if path else "markdown"
    chosen = "markdown" if named == "md" else named or implied
    if not chosen or chosen not in SUFFIXES.values():
        raise UsageError(
            f"Cannot tell the format of {named or path}. End the name in one of "
            f"{', '.join(SUFFIXES)}, or add --format."
        )
    if path and implied and implied != chosen:
        raise UsageError(f"--format {named} does not fit the name {path}. Change one of them.")
    if has_template and chosen == "json":
        raise UsageError("A template makes Markdown, not JSON. Leave one of them out.")
    return chosen
