// Stands between a page and its server, to see its traces and to disturb them.

import { type IncomingMessage, type ServerResponse, createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { type TraceRequest, TraceRequestSchema } from "../src/gen/gridtrace/v1/trace_pb";

/** A flag byte and a length come before each message of a Connect stream. */
const PREFIX = 5;
/** Field 1000 with the value 1, which no server knows. */
const UNKNOWN_FIELD = Uint8Array.of(0xc0, 0x3e, 1);

export interface Call {
  request: TraceRequest;
  response: ServerResponse;
  closed: Promise<unknown>;
}

function enveloped(...parts: Uint8Array[]): Buffer {
  const message = Buffer.concat([Buffer.alloc(PREFIX), ...parts]);
  message.writeUInt32BE(message.length - PREFIX, 1);
  return message;
}

export class Proxy {
  url = "";
  calls: Call[] = [];
  /** Makes the next trace stall after its header, a batch of this many events, and part of the next. */
  stallAfter = 0;
  /** Makes the server refuse packed grids and columns, as one from before them does. */
  old = false;
  readonly #server = createServer((incoming, response) => void this.#forward(incoming, response));

  constructor(private readonly target: string) {}

  async listen(): Promise<this> {
    await new Promise<void>((resolve) => this.#server.listen(0, "127.0.0.1", resolve));
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/`;
    return this;
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    let body: Buffer | undefined = await buffer(incoming).catch(() => undefined);
    let batchSize = 0;
    if (!body) return;
    if (incoming.url?.endsWith("/Trace")) {
      const trace = fromBinary(TraceRequestSchema, body.subarray(PREFIX));
      this.calls.push({ request: trace, response, closed: new Promise((resolve) => response.on("close", resolve)) });
      [batchSize, this.stallAfter] = [this.stallAfter, 0];
      const bytes = toBinary(TraceRequestSchema, { ...trace, batchSize: batchSize || trace.batchSize });
      body = this.old && trace.columns ? enveloped(bytes, UNKNOWN_FIELD) : enveloped(bytes);
    }
    const headers = { ...incoming.headers, "content-length": body.length, "accept-encoding": "identity" };
    const forwarded = request(new URL(incoming.url ?? "", this.target), { method: incoming.method, headers }, (answer) => {
      response.writeHead(answer.statusCode ?? 502, answer.headers);
      if (!batchSize) return void answer.pipe(response);
      void buffer(answer).then((stream) => {
        const endOf = (start: number) => start + PREFIX + stream.readUInt32BE(start + 1);
        response.write(stream.subarray(0, endOf(endOf(0)) + PREFIX + 2));
      });
    });
    forwarded.on("error", () => response.destroy()).end(body);
  }
}
