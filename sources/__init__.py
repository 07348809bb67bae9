"""The outside world, turned into core models."""

PLACES = "Places: GeoNames (CC BY 4.0). Exchange rates: European Central Bank, yearly averages."
