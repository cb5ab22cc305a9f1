"""Settings and tuned numbers: pydantic models and the TOML they load."""
