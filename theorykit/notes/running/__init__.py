"""Runs the checker: `run` finds files, `workers` do their `jobs`, and `cache` keeps the results.

The result is a `report.Report`, which `wording` puts into words and from which `fixes` mends files,
but for the fixes that `holding` withdraws.
"""
