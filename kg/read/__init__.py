"""Reading a graph: names, companies, totals and news."""
