"""A brand's logo as PNG. A small picture can take gigabytes to draw, so it is drawn apart."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from kgreport.core import bounded
from kgreport.core.errors import UsageError
from kgreport.reports import pictures

MOST_BYTES = 5_000_000
MEMORY, SECONDS = 700_000_000, 5
_NO_PICTURE = 3  # an exit code


def png(path: Path) -> bytes:
    if not path.is_file() or path.stat().st_size > MOST_BYTES:
        raise UsageError(f"The logo {path} must be a file of at most {MOST_BYTES // 10**6} MB.")
    with TemporaryDirectory() as folder:
        drawn = Path(folder, "logo.png")
        code = bounded.run(__file__, str(path), str(drawn), memory=MEMORY, seconds=SECONDS)
        if code == _NO_PICTURE:
            raise UsageError(f"The logo {path} is not a PNG, JPEG, GIF, WebP or SVG file.")
        if code != 0:
            raise UsageError(f"The logo {path} is too costly to draw. Save it as a small PNG.")
        return drawn.read_bytes()


def _draw(path: Path, drawn: Path) -> None:
    from typst import TypstError

    try:
        picture = pictures.png(path.read_bytes(), size="height: 1cm", ppi=300, widest="10cm")
    except TypstError:
        sys.exit(_NO_PICTURE)
    drawn.write_bytes(picture)


if __name__ == "__main__":
    _draw(Path(sys.argv[1]), Path(sys.argv[2]))
