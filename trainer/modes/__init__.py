"""What is played: football, its drills, and workouts."""
