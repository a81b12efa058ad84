"""From scores to a verdict: search, grouping by author, calibration and evidence."""
