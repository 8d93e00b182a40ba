"""Read a model from a CSV file that has a row for each transition. `reader` is the way in."""
