// Solves a maze, reads an error's details, and resumes a trace after a break.
// With a server running:
//
//   npm ci && node client.js [HOST:PORT]

import { setTimeout as sleep } from "node:timers/promises";
import grpc from "@grpc/grpc-js";
import protobuf from "protobufjs";
import { connect } from "./connect.js";

const client = connect(process.argv[2] ?? "127.0.0.1:50051");

// The fields of google.rpc that this client reads.
const rpc = protobuf.parse(`syntax = "proto3";
  message Status { repeated Detail details = 3; }
  message Detail { string type_url = 1; bytes value = 2; }
  message ErrorInfo { string reason = 1; }
  message BadRequest { repeated Violation field_violations = 1; }
  message Violation { string field = 1; }`).root;

/**
 * @param {string} type
 * @param {Uint8Array} bytes
 */
const decode = (type, bytes) => rpc.lookupType(type).toObject(rpc.lookupType(type).decode(bytes));

/**
 * @param {grpc.ServiceError} error
 * @returns {{typeUrl: string, value: Uint8Array}[]}
 */
function detailsOf(error) {
  const [status = ""] = error.metadata.get("grpc-status-details-bin");
  return decode("Status", Buffer.from(status)).details ?? [];
}

/** @param {grpc.ServiceError} error */
function canResume(error) {
  if ([grpc.status.INTERNAL, grpc.status.UNKNOWN, grpc.status.CANCELLED].includes(error.code)) {
    // This is how a proxy reports a lost server. The service itself gives a reason.
    return !detailsOf(error).some(({ typeUrl }) => typeUrl.endsWith(".ErrorInfo"));
  }
  return error.code === grpc.status.UNAVAILABLE;
}

/** @param {grpc.ServiceError} error */
function printDetails(error) {
  for (const { typeUrl, value } of detailsOf(error)) {
    if (typeUrl.endsWith(".ErrorInfo")) console.log("reason:", decode("ErrorInfo", value).reason);
    if (typeUrl.endsWith(".BadRequest")) console.log("field:", decode("BadRequest", value).fieldViolations[0].field);
  }
}

/**
 * @param {import("./gen/gridtrace/v1/SolveMazeRequest.js").SolveMazeRequest} request
 * @returns {Promise<import("./gen/gridtrace/v1/SolveMazeResponse.js").SolveMazeResponse__Output>}
 */
function solveMaze(request) {
  return new Promise((resolve, reject) => {
    client.solveMaze(request, (error, response) => (response ? resolve(response) : reject(error)));
  });
}

/**
 * Prints a trace, keeps the last sequence in request, and says whether it is complete.
 * @param {import("./gen/gridtrace/v1/TraceRequest.js").TraceRequest} request
 * @param {boolean} breakEarly
 */
async function follow(request, breakEarly) {
  const stream = client.trace(request, { deadline: Date.now() + 30_000 });
  try {
    for await (const { events, summary } of stream) {
      if (summary) {
        console.log(`${summary.totalEvents} events in all`);
        return true;
      }
      for (const { sequence, row, col } of events) {
        console.log(`event ${sequence}: row ${row}, column ${col}`);
        request.afterSequence = sequence;
      }
      if (breakEarly) break; // staged for this example
    }
  } catch (error) {
    if (!canResume(/** @type {grpc.ServiceError} */ (error))) throw error;
  } finally {
    stream.on("error", () => {}).cancel();
  }
  return false;
}

const maze = { rows: ["S..", "..#", "..E"], details: true };
const { steps, moves } = await solveMaze(maze);
console.log(`${steps} steps: ${moves}`);

await solveMaze({ rows: ["S?E"] }).catch(printDetails);

const request = { maze, batchSize: 3, afterSequence: 0 };
for (let attempt = 0; !(await follow(request, attempt === 0)); attempt++) {
  if (attempt === 5) throw new Error("the trace kept breaking");
  console.log(`resuming after ${request.afterSequence}`);
  await sleep(100 * 2 ** attempt);
}
client.close();
