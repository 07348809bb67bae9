"""From a question's words to its larger pieces: periods, conditions, lists and orders."""

from kgreport.asking.reading import conditions, divisions, orders, periods, rules, senses
from kgreport.asking.reading.rules import Context
from kgreport.core.text import bounds
from kgreport.core.text.patterns import Phrase, rewritten

# Each is applied to the whole question, in this order.
BEFORE_BOUNDS = (
    senses.not_wanted,
    senses.after_a_date,
    senses.public_or_private,
    senses.one_role_said_twice,
    senses.total_in_a_measures_name,
    senses.number_of_those_named,
    orders.one_end_first,
    conditions.measure_before_than,
    conditions.year_before_1900,
    senses.longer_name_than_the_graphs,
    senses.unknown_city,
    senses.based_in,
    divisions.one_per_another,
    divisions.one_to_another,
    divisions.multiple_of_another,
    divisions.one_above_another,
    divisions.per_group,
    divisions.with_no_second_measure,
    periods.years_in_a_row,
    senses.to_share,
    senses.deal_with_no_company,
    senses.share_that_belongs,
    senses.to_lead,
    orders.to_top_an_amount,
    senses.jobs_of_companies,
    orders.number_in_a_ranking,
    senses.number_of_as_a_size,
    conditions.or_before_an_amount,
)
# By then "more than 900" is one amount.
AFTER_BOUNDS = (
    periods.days_or_years,
    periods.one_year_against_another,
    senses.unknown_person,
    senses.topic_of_news,
    senses.company_outside_the_graph,
    orders.number_of_stories,
    senses.preposition_with_no_amount,
    senses.main_ones_of_a_role,
    orders.two_superlatives,
    orders.number_of_companies,
    conditions.profit_of_so_much,
    conditions.measure_and_its_move,
    conditions.between_two_amounts,
    conditions.measure_and_an_amount,
    conditions.founded_in,
    conditions.chosen_by_a_move,
    conditions.several_moves,
    conditions.profitable_or_not,
    conditions.than_a_company,
    conditions.denied,
    conditions.either_of_two,
    orders.left_out,
    orders.among_the_first,
    orders.several_companies,
)


def of(context: Context) -> Phrase:
    early = rules.apply(BEFORE_BOUNDS, context.words, context)
    return rules.apply(AFTER_BOUNDS, Phrase(rewritten(early, bounds.RULES)), context)
