"""What `make` runs. Each module is a command: `python -m tools.NAME --help`."""
