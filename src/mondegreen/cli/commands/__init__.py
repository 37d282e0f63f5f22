"""A module for each command, holding a function of the same name. Each imports its slow parts only when it runs."""
