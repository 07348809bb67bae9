"""A score from 0 to 100, from the tone, importance and age of a company's stories."""

import datetime as dt
from collections.abc import Sequence

from kgreport.core.news import Reputation, Story

HALF_LIFE = 60  # days
OLDEST = 365  # days
LEAST_STORIES = 4
DOUBT = 0.5  # the weight of a neutral story, which holds thin or old news near 50
EARLIER = (7, 30, 90)  # days
MOVERS = 5


def reputation(stories: Sequence[Story], day: dt.date) -> Reputation:
    points = _points(stories, day)
    if (score := _score(points)) is None:
        return Reputation(day=day, score=None, stories=len(points))
    earlier = {days: _score(_points(stories, day - dt.timedelta(days))) for days in EARLIER}
    movers = sorted(points, key=lambda n: -abs(points[n]))[:MOVERS]
    return Reputation(
        day=day,
        score=score,
        stories=len(points),
        earlier={days: then for days, then in earlier.items() if then is not None},
        movers={n: round(points[n], 1) for n in movers if abs(points[n]) >= 0.5},
    )


def _points(stories: Sequence[Story], day: dt.date) -> dict[int, float]:
    """What each story that counts on that day adds to 50."""
    weighed = {}
    for n, story in enumerate(stories):
        if story.is_routine or not story.date or not 0 <= (day - story.date).days <= OLDEST:
            continue
        known = [other for other in story.others if other.date and other.date <= day]
        if (tone := story.model_copy(update={"others": known}).tone) is not None:
            weight = story.importance * 0.5 ** ((day - story.date).days / HALF_LIFE)
            weighed[n] = weight, max(-1.0, min(1.0, tone))
    total = DOUBT + sum(weight for weight, _ in weighed.values())
    return {n: 50 * weight * tone / total for n, (weight, tone) in weighed.items()}


def _score(points: dict[int, float]) -> int | None:
    return round(50 + sum(points.values())) if len(points) >= LEAST_STORIES else None
