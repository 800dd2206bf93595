"""Solves a maze, reads an error's details, and resumes a trace after a break.

docs/clients.md says how to generate the stubs. With a server running:

    python client.py [HOST:PORT]
"""

import sys
import time
from pathlib import Path

import grpc
from google.protobuf import any_pb2
from google.rpc import error_details_pb2
from gridtrace.v1 import maze_pb2, trace_pb2
from gridtrace.v1.service_pb2_grpc import SolverServiceStub
from grpc_status import rpc_status

SERVICE_CONFIG = Path(__file__).resolve().parents[2] / "deploy/service-config.json"


def connect(address: str) -> grpc.Channel:
    options = [
        ("grpc.service_config", SERVICE_CONFIG.read_text()),
        ("grpc.per_rpc_retry_buffer_size", 65 << 20),  # a larger request is never retried
    ]
    return grpc.insecure_channel(address, options)


def details_of(error: grpc.RpcError) -> list[any_pb2.Any]:
    status = rpc_status.from_call(error)
    return list(status.details) if status else []


def print_details(error: grpc.RpcError) -> None:
    info, bad_request = error_details_pb2.ErrorInfo(), error_details_pb2.BadRequest()
    for detail in details_of(error):
        if detail.Unpack(info):
            print("reason:", info.reason)
        elif detail.Unpack(bad_request):
            print("field:", bad_request.field_violations[0].field)


def can_resume(error: grpc.RpcError) -> bool:
    if error.code() in (grpc.StatusCode.INTERNAL, grpc.StatusCode.UNKNOWN, grpc.StatusCode.CANCELLED):
        # This is how a proxy reports a lost server. The service itself gives a reason.
        return not any(detail.Is(error_details_pb2.ErrorInfo.DESCRIPTOR) for detail in details_of(error))
    return bool(error.code() == grpc.StatusCode.UNAVAILABLE)


def follow(stub: SolverServiceStub, request: trace_pb2.TraceRequest, *, break_early: bool) -> bool:
    """Prints a trace, keeps the last sequence in request, and says whether it is complete."""
    stream = stub.Trace(request, timeout=30)
    try:
        for message in stream:
            if message.HasField("summary"):
                print(message.summary.total_events, "events in all")
                return True
            for event in message.events:
                print(f"event {event.sequence}: row {event.row}, column {event.col}")
                request.after_sequence = event.sequence
            if break_early:  # staged for this example
                break
    except grpc.RpcError as error:
        if not can_resume(error):
            raise
    finally:
        stream.cancel()
    return False


def main(address: str = "127.0.0.1:50051") -> None:
    with connect(address) as channel:
        stub = SolverServiceStub(channel)

        maze = maze_pb2.SolveMazeRequest(rows=["S..", "..#", "..E"], details=True)
        answer = stub.SolveMaze(maze)
        print(f"{answer.steps} steps: {answer.moves}")

        try:
            stub.SolveMaze(maze_pb2.SolveMazeRequest(rows=["S?E"]))
        except grpc.RpcError as error:
            print_details(error)

        request = trace_pb2.TraceRequest(maze=maze, batch_size=3)
        for attempt in range(6):
            if follow(stub, request, break_early=attempt == 0):
                return
            print("resuming after", request.after_sequence)
            time.sleep(0.1 * 2**attempt)
        sys.exit("the trace kept breaking")


if __name__ == "__main__":
    main(*sys.argv[1:])
