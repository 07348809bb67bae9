"""Today."""

import datetime as dt


def local_day(zone: dt.tzinfo | None = None) -> dt.date:
    """In `zone`, or else in this machine's."""
    return dt.datetime.now(dt.UTC).astimezone(zone).date()
