"""The rules of proof, and the standard facts that they cite."""
