"""Reading records from files: the native format, recognisers' output and other tools' training data."""
