"""Decides a statement at a point or in a finite model. It uses no proof rule."""
