"""The commands, the server and publishing: the only code above the widgets."""
