"""A bitstream for a board: what either tool is asked for, and how the open tools make it."""
