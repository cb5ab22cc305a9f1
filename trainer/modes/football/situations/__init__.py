"""The football of Situations: seeing a decision coming, valuing its choices, and asking it in time."""
