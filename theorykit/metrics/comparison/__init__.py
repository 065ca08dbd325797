"""Confidence intervals, and tests of whether two classifiers differ."""
