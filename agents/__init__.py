"""The crew, its prompts, and the tools in CrewAI form."""
