"""Measures of scores: the ROC curve, its areas and its thresholds."""
