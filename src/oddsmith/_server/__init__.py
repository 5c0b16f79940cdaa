"""What the installed lab adds to `_web`: a listening socket and worker processes."""
