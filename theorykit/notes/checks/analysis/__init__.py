"""Wrong tail bounds, extremes and expansions."""
