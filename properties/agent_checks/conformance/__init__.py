"""Play an agent on generated tasks, and compare its values and actions with its algorithm's."""
