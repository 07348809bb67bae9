"""Questions that follow links: paths, exposure, networks, deals and look-alikes."""
