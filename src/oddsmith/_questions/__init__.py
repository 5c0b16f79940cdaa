"""The question language: read, never evaluated as Python."""
