"""Every Cypher statement, one a file: `<topic>/<name>.v<N>.cypher`."""
