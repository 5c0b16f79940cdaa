"""A class's own results: pooling them, comparing them with theory, and result codes."""
