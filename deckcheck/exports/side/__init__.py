"""Side-decking, as files."""
