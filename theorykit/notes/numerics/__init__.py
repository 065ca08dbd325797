"""Numerical work that checks need beyond the prover: totals, series and sums of many draws."""
