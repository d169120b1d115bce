"""Exploring an object with the PR2's own hand, at a table."""
