"""Yahoo Finance: listings, prices and fundamentals."""
