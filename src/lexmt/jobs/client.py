"""`python client.py THREADS LOG` has the run's warm process do a job, or else starts a new one.

It is a script that imports nothing of lexmt, so that it starts in a hundredth of a second.
"""

import marshal
import os
import socket
import sys


def main() -> None:
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.connect(os.environ["LEXMT_WARM"])
    except KeyError, OSError:
        os.execv(sys.executable, [sys.executable, "-P", "-m", "lexmt.jobs", *sys.argv[1:]])
    try:
        socket.send_fds(connection, [b"."], [0, 1, 2])
        connection.sendall(marshal.dumps((*sys.argv[1:], os.getcwd(), dict(os.environ))))
        status = connection.recv(1)
    except KeyboardInterrupt, OSError:
        sys.exit(130)
    sys.exit(status[0] if status else 1)


if __name__ == "__main__":
    main()
