"""The router: which named queries and tools a question needs, with which parameters."""

import datetime as dt
from functools import cache

from kgreport.agents.choices import Chooser
from kgreport.asking.questions import Route
from kgreport.asking.routing import by_model, rules
from kgreport.asking.routing.languages import language_of


def route(question: str, spot: by_model.Spot, today: dt.date, chooser: Chooser | None) -> Route:
    """The rules come first, since they beat a small model. It takes what they cannot read."""
    spot = cache(spot)
    ruled = rules.route(spot(question), today)
    names = [named for step in ruled.steps for named in step.names.values()]
    is_foreign = bool(language_of(question))
    is_unread = is_foreign and not (
        names and all(named.in_graph or named.ticker for named in names)
    )
    is_open = not ruled.is_sure if is_foreign else not ruled.steps and bool(spot(question).names)
    if chooser and not ruled.refusal and (is_unread or is_open):
        return by_model.route(chooser, question, spot, today) or ruled
    return ruled
