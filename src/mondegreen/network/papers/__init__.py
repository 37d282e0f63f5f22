"""The components of the two papers: n-best fusion (Liu et al.) and adaptation to ASR errors (Zhu et al.)."""
