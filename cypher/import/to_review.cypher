// The companies that may be the same as another, or whose sources disagree on a figure.
CALL () {
  MATCH (o:Organization) WHERE o.mayBe IS NOT NULL RETURN o
  UNION
  MATCH (o:Organization) WHERE o.conflictCount IS NOT NULL RETURN o
}
RETURN o.id AS id, o.claims AS claims, coalesce(o.mayBe, []) AS may_be
