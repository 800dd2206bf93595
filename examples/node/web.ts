// Calls gridtrace's HTTP listener with connect-web. All but the address works in a browser too.

import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import { SolverService } from "./gen/es/gridtrace/v1/service_pb.js";

const [baseUrl = "http://127.0.0.1:8080", protocol = "connect"] = process.argv.slice(2);
const transport = protocol === "grpc-web" ? createGrpcWebTransport({ baseUrl }) : createConnectTransport({ baseUrl });
const solver = createClient(SolverService, transport);
const maze = { rows: ["S..", "..#", "..E"], details: true };

const answer = await solver.solveMaze(maze, { timeoutMs: 5000 });
console.log(`${answer.steps} steps: ${answer.moves}`);

try {
  await solver.solveMaze({ rows: ["S?E"] });
} catch (thrown) {
  const error = ConnectError.from(thrown);
  console.log(`${Code[error.code]}: ${error.rawMessage.split(";")[0]}`);
}

// A stream that ends without its summary was cut, and goes on after the last event.
let last = 0n;
for (let done = false, attempts = 0; !done; ) {
  try {
    for await (const message of solver.trace({ puzzle: { case: "maze", value: maze }, afterSequence: last })) {
      for (const event of message.events) {
        console.log(`event ${event.sequence}: row ${event.row}, column ${event.col}`);
        last = event.sequence;
      }
      done ||= message.summary !== undefined;
    }
  } catch (thrown) {
    const { code } = ConnectError.from(thrown);
    const isLost = code === Code.Unavailable || code === Code.Unknown; // a failed fetch is Unknown
    if (!isLost || ++attempts > 5) throw thrown;
    await new Promise((resume) => setTimeout(resume, 250 * attempts));
  }
}
console.log(`${last} events in all`);
