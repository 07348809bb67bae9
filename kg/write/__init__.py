"""Writing a graph: identity, loading, stored totals and backups."""
