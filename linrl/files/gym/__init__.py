"""Read a model from a Gymnasium environment. `reader` is the way in."""
