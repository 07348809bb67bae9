// How many pairs of companies are doubtful, and how many figures conflict.
CALL () { MATCH (o:Organization) WHERE o.mayBe IS NOT NULL RETURN sum(size(o.mayBe)) / 2 AS doubtful }
CALL () { MATCH (o:Organization) WHERE o.conflictCount IS NOT NULL RETURN sum(o.conflictCount) AS conflicts }
RETURN doubtful, conflicts
