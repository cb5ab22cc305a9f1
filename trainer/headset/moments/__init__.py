"""The report's worst moments, replayed from the rider's place and then on the tabletop."""
