"""Runs the checker on files: `run` finds them, `jobs` judges them, `cache` keeps what was found.

The result is a `report.Report`, which `wording` puts into words and from which `fixes` mends files,
but for the fixes that `holding` withdraws.
"""
