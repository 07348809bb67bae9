import pytest

from kgreport.core.relations import RELATIONS, ROLES


def test_no_two_relations_share_a_type_or_a_name():
    names = [words.name for r in RELATIONS for words in (r.role, r.reverse) if words]
    assert len(names) == len(ROLES) and len({r.type for r in RELATIONS}) == len(RELATIONS)


@pytest.mark.parametrize("name", ROLES)
def test_a_roles_opposite_runs_the_other_way(name):
    role = ROLES[name]
    assert role.opposite.opposite == role
    assert {role.direction, role.opposite.direction} in ({"in", "out"}, {"either"})
