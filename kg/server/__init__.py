"""The local Neo4j server, and Neo4j Browser."""
