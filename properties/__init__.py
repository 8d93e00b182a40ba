"""Claims about reinforcement-learning theory: the harness that judges them, and the built-in audit."""
