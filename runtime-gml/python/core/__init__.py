"""Python's built-ins, compiled for both targets. docs/runtime.md has the rules they follow."""
