"""The control nodes that py_trees lacks."""
