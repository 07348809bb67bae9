"""What the forked commands start with."""

import gc
import os
from importlib import import_module

from kgreport import load_report
from kgreport.agents.quiet import quiet_crewai
from support import ROOT

gc.disable()
for name in ("api", "asking", "cli", "digests.making", "reports.word", "watching"):
    import_module(f"kgreport.{name}")
if not os.environ.get("TEST_IS_QUICK"):  # too few of those tests need these to repay the seconds
    import_module("kgreport.sources.yahoo.quotes")
    import_module("kgreport.sources.webnews")
    with quiet_crewai():
        import_module("kgreport.agents.crew")
report = load_report(ROOT / "benchmarks" / "reports" / "denver-software.json")
report.verify(report.html())  # which loads the templates and the checker's patterns
gc.freeze()  # or each fork would copy all memory by collecting in it
gc.enable()
