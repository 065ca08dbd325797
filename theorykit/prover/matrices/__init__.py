"""Proposes proofs and counterexamples for claims about vectors and matrices."""
