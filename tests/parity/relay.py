"""Passes datagrams between one client and a server on loopback, and keeps the server's packets."""

import socket
import struct
from collections import defaultdict

LOOPBACK = "127.0.0.1"
HEADER_BYTES = 7  # the protocol's mark, the peer and the channel
WHOLE, SPLIT, RELIABLE = 1, 2, 3


class Relay:
    def __init__(self):
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind((LOOPBACK, 0))
        self.socket.settimeout(0.1)
        self.port = self.socket.getsockname()[1]
        self.client = None
        self.seen, self.pieces, self.packets = set(), defaultdict(dict), []

    def pass_one(self, server_port):
        try:
            datagram, sender = self.socket.recvfrom(65536)
        except TimeoutError:
            return
        if sender[1] == server_port:
            self.keep(datagram[HEADER_BYTES - 1], datagram[HEADER_BYTES:])
            self.socket.sendto(datagram, self.client)
        else:
            self.client = sender
            self.socket.sendto(datagram, (LOOPBACK, server_port))

    def keep(self, channel, data):
        if data[0] == RELIABLE and (channel, data[1:3]) not in self.seen:
            self.seen.add((channel, data[1:3]))
            self.keep(channel, data[3:])
        elif data[0] == SPLIT:
            number, count, index = struct.unpack_from(">HHH", data, 1)
            pieces = self.pieces[channel, number]
            pieces[index] = data[7:]
            if len(pieces) == count:
                self.packets.append(b"".join(pieces[each] for each in range(count)))
        elif data[0] == WHOLE:
            self.packets.append(data[1:])
