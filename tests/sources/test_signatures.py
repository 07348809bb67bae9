"""The directors who sign a 10-K."""

import pytest

from kgreport.sources.filings.signatures import directors

OPENING = "This report has been signed below by the following persons.|"
BOARD = ("Ann Ames", "Bo de Vries", "Cy Cole, Jr.")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("/s/ ANN AMES|Chair and Chief Executive Officer|May 1, 2025|Ann Ames|/s/ FAY FOX|Chief Financial Officer|Fay Fox"
         "|/s/ Bo de Vries|Director|/s/ Cy Cole, Jr.|Cy Cole, Jr.|Lead Director", BOARD),
        ("/s/ Fay Fox|/s/ Ann Ames|Fay Fox – Managing Director|Ann Ames – Director|Bo de Vries – Director|Cy Cole, Jr., Director", BOARD),
        ("Fay Fox|Vice Chair|*|Ann Ames|Director|*|Bo de Vries|Director|*|Cy Cole, Jr.|Director|Exhibit Index|Di Day|Director", BOARD),
        ("Ann Ames|Fay Fox|Director|Treasurer|Bo de Vries|Cy Cole, Jr.|Director|Director", ()),
        ("Ann Ames|Director", ()),
    ],
    ids=["a table", "two columns", "by attorney", "names apart from posts", "too few"],
)  # fmt: skip
def test_only_those_who_sign_as_directors_are_read(lines, expected):
    assert directors((OPENING + lines).replace("|", "\n")) == expected
