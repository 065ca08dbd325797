"""Tests of whether two classifiers differ."""
