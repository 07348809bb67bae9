"""Which of a year's tagged amounts is the total revenue.

No order of tags can tell: filers use each for the total, and each for a part. So a figure is judged
against the rest of its statement. Where that leaves a doubt, the revenue is unknown.
"""

from collections.abc import Mapping
from math import isclose
from typing import NamedTuple

from kgreport.core.measures import MAIN, PROFIT

Amounts = Mapping[str, float]  # by tag


def _gaap(names: str) -> tuple[str, ...]:
    return tuple(f"us-gaap:{name}" for name in names.split())


def _ifrs(names: str) -> tuple[str, ...]:
    return tuple(f"ifrs-full:{name}" for name in names.split())


# Of the measure's own tags, those that are defined as the total. The rest are sales to customers.
_TOTALS = (
    *_gaap("RevenuesNetOfInterestExpense Revenues RegulatedAndUnregulatedOperatingRevenue"),
    "ifrs-full:Revenue",
)
_SALES = tuple(tag for tag in MAIN.sec_tags if tag not in _TOTALS)
# Revenue that sales to customers leave out.
_NOT_FROM_SALES = _gaap(
    "InterestAndDividendIncomeOperating InterestIncomeExpenseNet NoninterestIncome "
    "InterestAndFeeIncomeLoansAndLeases PremiumsEarnedNet NetInvestmentIncome "
    "OperatingLeaseLeaseIncome OperatingLeasesIncomeStatementLeaseRevenue LeaseIncome "
    "RevenueNotFromContractWithCustomer"
) + _ifrs(
    "RevenueFromInterest InterestRevenueExpense InsuranceRevenue "
    "InterestRevenueCalculatedUsingEffectiveInterestMethod RentalIncomeFromInvestmentProperty"
)
# One kind of revenue, which for some companies is all that they have.
_KINDS = _gaap(
    "SalesRevenueGoodsNet SalesRevenueServicesNet RealEstateRevenueNet OilAndGasRevenue "
    "ElectricUtilityRevenue UtilityRevenue RegulatedOperatingRevenue HealthCareOrganizationRevenue "
    "ContractsRevenue OperatingLeaseLeaseIncome"
)
_NET_INTEREST, _OTHER_THAN_INTEREST = _gaap("InterestIncomeExpenseNet NoninterestIncome")
_GROSS_PROFIT = ("us-gaap:GrossProfit", "ifrs-full:GrossProfit")
_COST_OF_SALES = (
    *_gaap("CostOfRevenue CostOfGoodsAndServicesSold CostOfGoodsSold CostOfServices"),
    "ifrs-full:CostOfSales",
)
_OPERATING_PROFIT = _gaap("OperatingIncomeLoss")
_PROFIT_BEFORE_TAX = _gaap(
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest "
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFrom"
    "EquityMethodInvestments"
)
_ALL_COSTS = _gaap("CostsAndExpenses BenefitsLossesAndExpenses OperatingCostsAndExpenses")
_OPERATING_COSTS = _gaap("OperatingExpenses")  # with the cost of sales, or without it
_GAINS = _gaap("GainLossOnSaleOfBusiness GainLossOnDispositionOfAssets1 GainsLossesOnSalesOfAssets")
_GOODS, _COST_OF_GOODS = _gaap("SalesRevenueGoodsNet CostOfGoodsSold")
# Each is a profit and the costs that were taken off the revenue to reach it.
_SUMS = (
    (_GROSS_PROFIT, _COST_OF_SALES),
    (_OPERATING_PROFIT, _ALL_COSTS),
    (_PROFIT_BEFORE_TAX, _ALL_COSTS),
    (_OPERATING_PROFIT, _OPERATING_COSTS),
)
TAGS = {
    *_NOT_FROM_SALES,
    *_KINDS,
    *_GAINS,
    *(tag for pair in _SUMS for tags in pair for tag in tags),
}

ROUNDING = 0.005
SMALL_PART = 0.05  # of sales. Other revenue up to this is taken to be included in them
NEARLY_ALL = 0.8  # a total can be this much of sales, after losses on hedges and the like
CLEARLY_A_PART = 0.5


class Total(NamedTuple):
    tag: str
    amount: float


def total(amounts: Amounts) -> Total | None:
    """None where the statement does not show it."""
    totals, sales = _under(_TOTALS, amounts), _under(_SALES, amounts)
    if _NET_INTEREST in amounts and _OTHER_THAN_INTEREST in amounts:
        return _of_a_bank(totals, sales, amounts)
    largest = max((found.amount for found in (*totals, *sales)), default=0)
    for found in totals:
        if _adds_up(found, amounts):
            return found
    for found in totals:
        if found.amount >= NEARLY_ALL * largest and not _is_too_small(found, amounts):
            return found
    for found in (*sales, *_under(_KINDS, amounts)):
        if _adds_up(found, amounts) and found.amount >= CLEARLY_A_PART * largest:
            return found
    if any(found.amount >= CLEARLY_A_PART * largest for found in totals):
        return None
    for found in sales:
        is_all = not _is_too_small(found, amounts) and not _leaves_out_much(found, amounts)
        if is_all and found.amount >= CLEARLY_A_PART * largest:
            return found
    return None if largest else _of_goods_alone(amounts)


def _of_goods_alone(amounts: Amounts) -> Total | None:
    """Where goods are the only kind of revenue, and the only kind of cost of sales."""
    kinds = _under((*_KINDS, *_NOT_FROM_SALES, "us-gaap:CostOfServices"), amounts)
    if [kind.tag for kind in kinds] != [_GOODS] or _COST_OF_GOODS not in amounts:
        return None
    return None if _is_too_small(kinds[0], amounts) else kinds[0]


def _under(tags: tuple[str, ...], amounts: Amounts) -> list[Total]:
    return [Total(tag, amounts[tag]) for tag in tags if amounts.get(tag, -1) >= 0]


def _of_a_bank(totals: list[Total], sales: list[Total], amounts: Amounts) -> Total | None:
    """Its revenue is its net interest and its other income, whether or not it states their sum."""
    summed = amounts[_NET_INTEREST] + amounts[_OTHER_THAN_INTEREST]
    for found in totals:
        if found.amount >= NEARLY_ALL * summed:
            return found
    if summed < max((found.amount for found in sales), default=0):
        return None
    return Total(f"{_NET_INTEREST} + {_OTHER_THAN_INTEREST}", summed)


def _implied(amounts: Amounts) -> list[float]:
    """What the revenue would be, by each profit and its costs."""
    return [
        amounts[profit] + amounts[cost]
        for profits, costs in _SUMS
        for profit in profits
        for cost in costs
        if profit in amounts and cost in amounts
    ]


def _adds_up(found: Total, amounts: Amounts) -> bool:
    """A part can have a gross profit of its own, so no other sum may be far larger."""
    sums = _implied(amounts)
    is_a_sum = any(isclose(found.amount, implied, rel_tol=ROUNDING) for implied in sums)
    return is_a_sum and found.amount >= NEARLY_ALL * max(sums)


def _is_too_small(found: Total, amounts: Amounts) -> bool:
    """Is it less than a profit, or far less than one kind of revenue or than the costs imply?"""
    profits = [
        amounts.get(tag, 0) for tag in (*_GROSS_PROFIT, *_OPERATING_PROFIT, *PROFIT.sec_tags)
    ]
    parts = [amounts.get(tag, 0) for tag in (*_KINDS, *_NOT_FROM_SALES)]
    least_implied = min(_implied(amounts), default=0)
    gain = max(0, *(amounts.get(tag, 0) for tag in _GAINS))
    return found.amount + gain < max(profits) or found.amount < NEARLY_ALL * max(
        *parts, least_implied
    )


def _leaves_out_much(sales: Total, amounts: Amounts) -> bool:
    """As an insurer's or a landlord's fees leave out premiums and rents."""
    return any(amounts.get(tag, 0) > SMALL_PART * sales.amount for tag in _NOT_FROM_SALES)
