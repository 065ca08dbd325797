"""What the field takes for granted: conventions, named laws and standard definitions."""
