"""A two-player room as a pure state machine. Start at `machine`."""
