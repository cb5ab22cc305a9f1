"""What Windows tells a program before it ends it or puts it to sleep."""
