"""One chief executive under two spellings, and two under like ones."""

import pytest

from kgreport.core.companies import Company
from kgreport.digests.lists import figure_changes
from kgreport.digests.memory import Figures


def is_told(before, now):
    return any(
        figure_changes(
            Company(id="acme", name="Acme"), [], *(Figures(ceo=ceo) for ceo in (before, now))
        )
    )


@pytest.mark.parametrize(
    "pair",
    [
        "Andy Jassy = Andrew R. Jassy",
        "Mr. Andrew Jassy = Jassy, Andy",
        "A. Jassy = JASSY ANDREW R",
        "Andy Jassy, President and CEO = Andy Jassy - CEO",
        "Co-CEO Ann Reed = Ann Reed (interim)",
        "Dr. Lisa T. Su Ph.D. = Lisa Su",
        "Prof. Dr. Jörg Müller = Joerg Mueller",
        "José Núñez = Jos? A. Nunez",
        "Bill Hale = William H. Hale Jr.",
        "W. Hale = Bill Hale",
        "D. James Hale III = Jim Hale",
        "S.L. Rao = Suresh Lal Rao",
        "Raj Rao = Rajesh Rao",
        "Lee Jae-yong = Jae Yong Lee",
        "Lee Jaeyong = Lee Jae-yong",
        "Ann Reed-Okafor = Ann Reed",
        "Philippe Roy = Phillippe Roy",
        "Ann Reed/Bob Hale = Robert Hale and Ann B. Reed",
    ],
)
def test_another_spelling_is_no_change(pair):
    one, other = pair.split(" = ")
    assert not is_told(one, other) and not is_told(other, one)


@pytest.mark.parametrize(
    "pair",
    [
        "Robert A. Iger > Robert A. Chapek",
        "Robert A. Hale > Robert Adams",
        "James Murdoch > Lachlan Murdoch",
        "John Hale > Jane Hale",
        "John Hale > James Hale",
        "Mary Hale > Mark Hale",
        "Daniel Hale > Daniela Hale",
        "Christopher Hale > Christine Hale",
        "Robert Hale > Roberta Hale",
        "John W. Hale > John A. Hale",
        "John Hale Jr. > John Hale III",
        "Ron J. Hale > James Hale",
        "J. Hale > Peter Hale",
        "Scott Anderson > Andrew Scott",
        "Ann Johnson > Ann Johnston",
        "Lee Jae-yong > Lee Jae-hyun",
        "Li Li > Peng Li",
        "Wang Wei > Wang Lei",
        "张勇 > 张磊",
    ],
)
def test_a_successor_is_told(pair):
    one, other = pair.split(" > ")
    assert is_told(one, other) and is_told(other, one)


def test_of_two_who_share_the_post_only_a_newcomer_is_told():
    assert is_told("Ann Reed", "Ann Reed & Bob Hale")
    assert not is_told("Ann Reed & Bob Hale", "Ann Reed")
