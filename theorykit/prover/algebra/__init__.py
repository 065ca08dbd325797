"""The algebra with which tactics work out what to propose."""
