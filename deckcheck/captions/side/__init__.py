"""The words of side-decking."""
