"""Cities, from GeoNames."""
