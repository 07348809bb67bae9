// Empty the starter graph before it is filled.
// writes
MATCH (n)
DETACH DELETE n
