"""`--brand FILE`: a firm's name, logo, colour and footer on its pages."""

import base64
import math
import re
from dataclasses import dataclass
from pathlib import Path

from kgreport.core.errors import UsageError
from kgreport.core.files import read_toml
from kgreport.core.text import names
from kgreport.core.text.names import one_line
from kgreport.reports import logo

FORMAT = 1
LONGEST = {"name": 100, "footer": 300, "colour": 20, "logo": 1000}
WASH = "#f3f5f8"  # the darkest ground that text stands on
COLOURS = ("#17557f", "#b8490f", "#1f7a54", "#8350a8", "#8a6a00")
CONTRAST = 4.5  # WCAG's level AA


@dataclass(frozen=True)
class Brand:
    name: str = ""
    footer: str = ""
    colour: str = COLOURS[0]
    logo: bytes = b""  # as PNG

    @property
    def ink(self) -> str:
        """Its colour, darkened until text in it can be read."""
        shades = (_mixed(self.colour, 0, step / 20) for step in range(21))
        ground = _luminance(WASH) + 0.05
        return next(shade for shade in shades if ground / (_luminance(shade) + 0.05) >= CONTRAST)

    @property
    def tint(self) -> str:
        return _mixed(self.ink, 255, 0.5)

    @property
    def palette(self) -> list[str]:
        """Its own colour takes the place of the one that is most like it."""
        own = bytes.fromhex(self.ink[1:])
        nearest = min(COLOURS, key=lambda colour: math.dist(own, bytes.fromhex(colour[1:])))
        return [self.ink, *(colour for colour in COLOURS if colour != nearest)]

    @property
    def keywords(self) -> str:
        """For a page's metadata, so that `verify` can tell the brand's words from an edit."""
        return " ".join(fingerprint(text) for text in (self.name, self.footer) if text)

    @property
    def logo_url(self) -> str:
        if not self.logo:
            return ""
        return f"data:image/png;base64,{base64.b64encode(self.logo).decode()}"


def fingerprint(text: str) -> str:
    return f"kgreport-brand-{names.fingerprint(text)}"


def fingerprints_in(page: str) -> set[str]:
    return set(re.findall("kgreport-brand-[0-9a-f]+", page))


def load(path: Path | None) -> Brand:
    if path is None:
        return Brand()
    entries = read_toml(path)
    if entries.pop("format", FORMAT) != FORMAT:
        raise UsageError(f"{path} is for a newer kgreport. Upgrade to use it.")
    given = {key.lower().replace("color", "colour"): value for key, value in entries.items()}
    for key, value in given.items():
        if key not in LONGEST:
            raise UsageError(f"{path}: {key[:40]!r} is not a key. Use name, logo, colour, footer.")
        if not isinstance(value, str) or len(value) > LONGEST[key]:
            raise UsageError(f"{path}: {key} must be text of at most {LONGEST[key]} characters.")
    colour = given.get("colour", "").strip() or Brand.colour
    if not (digits := re.fullmatch("#?((?:[0-9a-f]{3}){1,2})", colour.lower())):
        raise UsageError(f'{path}: colour is {colour!r}. Write one such as "#17557f".')
    return Brand(
        name=one_line(given.get("name", "")),
        footer=one_line(given.get("footer", "")),
        colour="#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1]),
        logo=logo.png(path.parent / Path(given["logo"]).expanduser()) if given.get("logo") else b"",
    )


def _mixed(colour: str, towards: int, part: float) -> str:
    return "#" + bytes(round(c + (towards - c) * part) for c in bytes.fromhex(colour[1:])).hex()


def _luminance(colour: str) -> float:
    parts = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
