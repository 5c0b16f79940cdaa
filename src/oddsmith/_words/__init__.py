"""The sentences that results are told in. Each is a function of plain data, and nothing reads one back."""
