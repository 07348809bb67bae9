"""Remarks on official local figures."""

import math

from kgreport.core.local import Hubs, LocalPicture
from kgreport.reports.remarks.remark import ANSWER, USUAL, Point, Remarks, points, remark, unusual

FACTS = ("local",)
NOTABLE = 1.25  # a quotient this far from 1, either way, belongs in a headline


def of_city(local: LocalPicture) -> list[Point]:
    lists = () if local.naics else _economy(local)
    return points(_size(local), _pay(local), _trend(local), *([part] for part in lists))


def _size(local: LocalPicture) -> Remarks:
    if local.jobs is None or not local.establishments:
        kind = "local.withheld" if local.establishments else "local.absent"
        yield remark(kind, local, facts=FACTS, weight=1)
        return
    whole = local.economy and local.economy.jobs
    quotient = local.location_quotient if local.naics else None
    yield remark(
        "local.jobs",
        local,
        facts=FACTS,
        weight=ANSWER + 1,
        surprise=max(USUAL, unusual(math.log(quotient), 0.3)) if quotient else USUAL,
        share=local.jobs / whole if whole and not local.withheld else None,
        quotient=quotient,
        above=quotient - 1 if quotient else None,
        is_notable=bool(quotient and abs(math.log(quotient)) >= math.log(NOTABLE)),
    )


def _pay(local: LocalPicture) -> Remarks:
    if local.pay:
        area, nation = local.pay_against(local.economy), local.pay_against(local.nation)
        weight = max(0.5, unusual(area, 0.3), unusual(nation, 0.1))
        surprise = unusual(nation, 0.25)
        yield remark(
            "local.pay",
            local,
            facts=FACTS,
            weight=weight,
            surprise=surprise,
            area=area,
            nation=nation,
        )


def _trend(local: LocalPicture) -> Remarks:
    nation = local.nation
    if trend := local.trend:
        theirs = nation and nation.trend
        national = theirs.change if theirs and theirs.since == trend.since else None
        weight = max(0.6, unusual(trend.change - (national or 0), 0.05))
        surprise = (
            0 if national is None or trend.is_partial else unusual(trend.change - national, 0.08)
        )
        yield remark(
            "local.trend", local, facts=FACTS, weight=weight, surprise=surprise, national=national
        )
    elif local.change is not None:
        national = nation.change if nation else None
        weight = unusual(local.change - (national or 0), 0.02)
        yield remark("local.last_year", local, facts=FACTS, weight=weight, national=national)


def _economy(local: LocalPicture) -> Remarks:
    if local.largest:
        yield remark("local.largest", local.largest[0], local.largest[1:3], facts=FACTS, weight=0.8)
    if local.specialised:
        weight = unusual(math.log(local.specialised[0].location_quotient or 1), 0.2)
        yield remark("local.specialised", *local.specialised[:2], facts=FACTS, weight=weight)
    if local.growing:
        weight = unusual(local.growing[0].change, 0.03)
        yield remark("local.growing", *local.growing[:2], facts=FACTS, weight=weight)


def of_industry(hubs: Hubs) -> Remarks:
    if hubs.largest:
        yield remark("local.hubs", hubs.nation, *hubs.largest[:2], facts=["hubs"], weight=1)
    if hubs.concentrated:
        yield remark("local.densest", hubs.concentrated[0], facts=["hubs"])
