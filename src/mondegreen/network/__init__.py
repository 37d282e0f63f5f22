"""The torch network and its interchangeable components."""
