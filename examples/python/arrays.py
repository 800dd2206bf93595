"""Sends a numpy array as a packed grid, and reads a trace back as arrays.

docs/clients.md says how to generate the stubs. With a server running:

    python arrays.py [HOST:PORT]
"""

import sys
from collections.abc import Iterable

import grpc
import numpy as np
from gridtrace.v1 import chain_pb2, packed_grid_pb2, trace_pb2
from gridtrace.v1.service_pb2_grpc import SolverServiceStub
from numpy.typing import NDArray


def packed(bombs: NDArray[np.uint8]) -> packed_grid_pb2.PackedGrid:
    height, width = bombs.shape
    cells = np.packbits(bombs, axis=1).tobytes()
    return packed_grid_pb2.PackedGrid(height=height, width=width, symbols=".*", bits=1, cells=cells)


def arrays(trace: Iterable[trace_pb2.TraceResponse], *names: str) -> list[NDArray[np.signedinteger]]:
    widths = dict.fromkeys(trace_pb2.TraceEvent.DESCRIPTOR.fields_by_name, 4) | {"parent": 8}
    del widths["sequence"]  # which only counts up, and has no column
    parts: dict[str, list[bytes]] = {name: [] for name in names}
    for message in trace:
        if message.events:
            raise ValueError("ask for the trace with columns=True")
        batch = message.columns
        for name in names:  # a column that is all zero in a batch is left out of it
            parts[name].append(batch.values.get(name) or bytes(widths[name] * batch.count))
    return [np.frombuffer(b"".join(parts[name]), f"<i{widths[name]}") for name in names]


def main(address: str = "127.0.0.1:50051") -> None:
    bombs = np.array([[1, 1, 0], [0, 0, 1]], np.uint8)
    with grpc.insecure_channel(address) as channel:
        stub = SolverServiceStub(channel)
        chain = chain_pb2.SolveChainRequest(grid=packed(bombs))
        print(stub.SolveChain(chain, timeout=30).detonations, "detonations")

        trace = stub.Trace(trace_pb2.TraceRequest(chain=chain, columns=True), timeout=30)
        row, col, number = arrays(trace, "row", "col", "chain")
        labels = np.zeros(bombs.shape, np.int32)
        labels[row - 1, col - 1] = number
        print(labels)


if __name__ == "__main__":
    main(*sys.argv[1:])
