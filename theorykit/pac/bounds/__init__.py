"""The bounds of the theorems: their formulas, their numbers and their derivations."""
