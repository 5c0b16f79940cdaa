"""Each kind of result, laid out once as a document."""
