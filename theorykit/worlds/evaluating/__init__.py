"""Evaluates terms in many worlds at once.

A value is an array whose last four axes are the outcome, the world, the row and the column. Each
binder around a term adds an axis in front. An axis along which a value does not vary has length 1.
A proposition is 1 or 0, and NaN stands wherever a term has no value.
"""
