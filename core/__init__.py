"""Evidence models, money, names, settings and errors. Imports nothing else of ours."""
