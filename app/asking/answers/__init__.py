"""Each kind of ask, answered from the graph or a tool."""
