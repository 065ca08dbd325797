"""Calling the function under test, and judging each result."""
