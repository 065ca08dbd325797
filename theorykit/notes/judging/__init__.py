"""Tries each link on numbers, puts what holds to the prover, and weighs what does not."""
