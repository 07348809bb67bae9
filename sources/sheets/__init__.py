"""Users' own tables (CSV, TSV, Excel, JSON Lines), read as records."""
