"""Run a user's code with a time limit."""
