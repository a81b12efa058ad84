"""Sweeps, comparisons and sensitivity analyses."""
