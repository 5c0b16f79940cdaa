"""Many files as one download. `static/worker.js` reads it.

A pack is gzip. Inside are a line of JSON, which gives each file's name and length, and then the files themselves. A
browser opens gzip at native speed, and one stream is much smaller than the same files compressed one at a time.
"""

import gzip
import json
from collections.abc import Mapping
from pathlib import PurePosixPath

_LEVEL = 10
"""The first of libdeflate's levels that search for the shortest stream. Higher ones take twice as long for 0.1%."""


def compressed(data: bytes) -> bytes:
    """Gzip, with no date in it, so that the same files always make the same site."""
    try:
        import deflate
    except ImportError:
        return gzip.compress(data, mtime=0)
    return bytes(deflate.gzip_compress(data, _LEVEL))


def pack(files: Mapping[str, bytes]) -> bytes:
    """Files of one kind go together, which makes the pack smaller."""
    names = sorted(files, key=lambda name: (PurePosixPath(name).suffix, name))
    index = json.dumps({name: len(files[name]) for name in names}).encode()
    return compressed(b"".join([index, b"\n", *(files[name] for name in names)]))
