"""A rider's league: fixtures, the table, promotion and relegation. It knows no database."""
