"""Slips of notation, which need no prover."""
