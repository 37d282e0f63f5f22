"""Everything between a list of hypotheses and a result. Training calls the same code; none of it needs torch."""
