"""Riding to a workout, testing FTP, and measuring a ride."""
