"""The browser lab. It uses no process, thread or database, so that it can also run inside a browser."""
