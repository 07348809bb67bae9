"""Pictures as PNG, which Word and mail programs show."""

import struct
from pathlib import Path
from tempfile import TemporaryDirectory


def png(picture: bytes, *, size: str, ppi: int, page: str = "", widest: str = "30cm") -> bytes:
    """From PNG, JPEG, GIF, WebP or SVG. `size` and `page` are Typst's, as in "width: 8cm".

    A picture that would then be wider than `widest` is scaled down to that.
    """
    import typst

    source = (
        "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n"
        f"#set page({page})\n"
        '#let picture = read("picture", encoding: none)\n'
        f"#let sized = image(picture, {size})\n"
        f"#context if measure(sized).width > {widest} {{ image(picture, width: {widest}) }} "
        "else { sized }"
    )
    with TemporaryDirectory() as folder:
        Path(folder, "picture").write_bytes(picture)
        (main := Path(folder, "main.typ")).write_text(source, encoding="utf-8")
        return typst.compile(main, root=Path(folder), format="png", ppi=ppi)


def shape(png_file: bytes) -> float:
    """Its width over its height."""
    width, height = struct.unpack(">II", png_file[16:24])
    return float(width / height)
