"""A conversation agent for Home Assistant: the home, its sentence templates, and the commands sent to it."""
