"""What the forked commands start with."""

import gc
from importlib import import_module

from kgreport.agents.quiet import quiet_crewai

gc.disable()
for name in (
    "api",
    "asking",
    "cli",
    "digests.making",
    "sources.yahoo.quotes",
    "sources.webnews",
    "watching",
):
    import_module(f"kgreport.{name}")
with quiet_crewai():
    import_module("kgreport.agents.crew")
gc.freeze()  # or each fork would copy all memory by collecting in it
gc.enable()
