"""What every drill is made of: steps, a cast, a judge, and the run of reps that plays them."""
