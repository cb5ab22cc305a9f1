"""Players who do what each drill teaches, from what a person could see."""
