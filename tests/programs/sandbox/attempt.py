"""Does what its input says, and prints whether that worked."""

import os
import signal
import socket


def attempt(order):
    deed, target = order.split(" ", 1)
    if deed == "signal":
        os.kill(int(target), signal.SIGTERM)
    elif deed == "connect":
        socket.create_connection(("127.0.0.1", int(target))).close()
    else:
        open(target, deed[0]).close()


if __name__ == "__main__":
    try:
        attempt(input())
        print("done")
    except PermissionError:
        print("refused")
