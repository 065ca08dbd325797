"""Puts checked proofs into words."""
