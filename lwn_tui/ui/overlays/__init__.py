"""What lies over a screen and takes its input."""
