"""Each module is the command of its name, in `command`, and loads only when it is used."""
