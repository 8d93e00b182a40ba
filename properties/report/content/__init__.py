"""What a report says, as blocks. `editions` puts the sections together, and no module here knows a format."""
