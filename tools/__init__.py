"""Each tool defined once, free of CrewAI, and the gathering of their results."""
