"""Builds small worlds that meet some hypotheses, and evaluates terms in them. Untrusted."""
