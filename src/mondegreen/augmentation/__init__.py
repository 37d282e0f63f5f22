"""Data augmentation: simulated ASR errors, slot value substitution and out-of-scope examples."""
