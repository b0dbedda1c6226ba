"""The command line: parses, calls, prints. Nothing below it prints or exits."""
