"""The search for a proof, and the sample points that prune it."""
