"""Proves claims about sequences, sums, expectations and events, by way of ones about numbers."""
