"""The lab's pages. Each is a function from a Visit to a Reply, which a runner calls away from the event loop."""
