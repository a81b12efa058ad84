"""Makes trouble in every Python process that has this folder on its path.

Each document's bytes are hashed where it is analysed. A document that holds CRASH kills that process, as a
fault in a native library would; one that holds STALL keeps it busy for as long as the file `gate` exists.
A connection or look-up that is not for this machine is recorded and refused before it is made.
"""

import hashlib
import os
import signal
import sys
import time
from pathlib import Path

FOLDER = Path(os.environ["STYLESEAM_TEST_HOOKS"])
LOOPBACK = (None, "localhost", "127.0.0.1", "::1", "::ffff:127.0.0.1")

_sha256 = hashlib.sha256


def sha256(data=b"", **options):
    if isinstance(data, bytes) and data.startswith(b"CRASH"):
        os.kill(os.getpid(), signal.SIGKILL)
    if isinstance(data, bytes) and data.startswith(b"STALL") and (FOLDER / "gate").exists():
        (FOLDER / f"stalled-{os.getpid()}").touch()
        while (FOLDER / "gate").exists():
            time.sleep(0.05)
    return _sha256(data, **options)


def keep_to_this_machine(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in LOOPBACK:
        with (FOLDER / "other-hosts").open("a") as log:
            print(host, sys.argv[0], file=log)
        raise ConnectionRefusedError(host)


hashlib.sha256 = sha256
sys.addaudithook(keep_to_this_machine)
