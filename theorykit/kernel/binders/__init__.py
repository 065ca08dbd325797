"""The normal form of terms with binders, unknown functions and events in them.

Sums, integrals and expectations are linear, so each is expanded, what does not depend on its index
moves out, and what remains is an atom. An event is its indicator, a polynomial in simplest events.
"""
