"""Neo4j: connections, the local server, the query catalog, look-ups, reads and loading."""
