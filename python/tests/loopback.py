"""Runs Python in namespaces of its own: a network with only loopback, and processes that end with it.

Ray is started nowhere else, so that it can neither be reached nor reach out.
"""

import fcntl
import os
import pathlib
import runpy
import socket
import struct
import subprocess
import sys
import tempfile

UNSHARE = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
RAY_SETTINGS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # With this at 0, Ray binds to loopback on any system.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    # A busy machine must not make Ray kill the workers that the test counts.
    "RAY_memory_monitor_refresh_ms": "0",
}
SIOCSIFFLAGS, IFF_UP = 0x8914, 1


def obstacle():
    """Why no such namespace can be made here, or None."""
    try:
        tried = subprocess.run([*UNSHARE, "true"], capture_output=True, text=True, check=False)
    except FileNotFoundError:
        return "there is no `unshare` command"
    return (tried.stderr.strip() or "`unshare` failed") if tried.returncode else None


def run(script):
    # Ray's sockets need a short path.
    with tempfile.TemporaryDirectory(prefix="ray") as home:
        # Unless this file names a provider, Ray asks clouds' metadata services where it is.
        pathlib.Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        inherited = {name: it for name, it in os.environ.items() if not name.startswith("RAY_")}
        settings = inherited | RAY_SETTINGS | {"HOME": home, "RAY_TMPDIR": home}
        command = [*UNSHARE, sys.executable, __file__, str(script)]
        return subprocess.run(command, env=settings, capture_output=True, text=True, check=False)


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "there is more than loopback"
    with socket.socket() as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    runpy.run_path(sys.argv[1], run_name="__main__")
