"""Side-decking, for the terminal."""
