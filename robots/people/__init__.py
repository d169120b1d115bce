"""The people beside a real robot."""
