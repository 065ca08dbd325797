"""Decides, from terms alone, what each name is and how each hypothesis will be met."""
