"""Follows a document from top to bottom, and makes its steps."""
