"""PDFs. Each kind is a list of blocks, as plain data, which one Typst template sets."""
