"""Once an agent has failed, find out what is wrong with it, and the smallest task that shows it."""
