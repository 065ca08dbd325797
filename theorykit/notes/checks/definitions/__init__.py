"""Wrong definitions of standard things."""
