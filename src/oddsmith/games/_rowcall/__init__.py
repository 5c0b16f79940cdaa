"""Row Call, after Noah Shiber's "Is There Any Hope? Trapped Player in Row Call Game"."""
