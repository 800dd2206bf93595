// What a failed call says, from the google.rpc details that docs/api.md describes.

import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";

/** Returns the values of a message's field. The page reads too few of these to carry their schemas. */
function fieldOf(message: Uint8Array | undefined, number: number): (Uint8Array | number)[] {
  const reader = new BinaryReader(message ?? new Uint8Array());
  const values = [];
  while (reader.pos < reader.len) {
    const [found, type] = reader.tag();
    if (found !== number) reader.skip(type);
    else values.push(type === WireType.Varint ? Number(reader.int64()) : reader.bytes());
  }
  return values;
}

const messagesOf = (message: Uint8Array | undefined, number: number) =>
  fieldOf(message, number).filter((value) => value instanceof Uint8Array);
const textOf = (message: Uint8Array | undefined, number: number) => new TextDecoder().decode(messagesOf(message, number)[0]);
const numberOf = (message: Uint8Array | undefined, number: number) => Number(fieldOf(message, number)[0] ?? 0);

/** What no retry mends, even if it comes from a proxy. */
const LASTING = [Code.Unauthenticated, Code.PermissionDenied, Code.Unimplemented, Code.ResourceExhausted];

export class Failure extends Error {
  readonly code: Code;
  /** It is "" unless the service itself has refused the call. */
  readonly reason: string;
  /** The path of the field at fault, such as "light.lamps[2].radius". */
  readonly field: string;
  /** These count from 1, and are 0 if they do not apply. */
  readonly line: number;
  readonly row: number;
  readonly column: number;
  /** In ms. */
  readonly retryDelay: number;

  constructor(cause: unknown) {
    const error = ConnectError.from(cause);
    super(error.rawMessage || `The call failed: ${Code[error.code]}.`);
    const detail = (name: string) =>
      error.details.flatMap((d) => ("type" in d && d.type === `google.rpc.${name}` ? [d.value] : []))[0];
    const metadata = new Map(messagesOf(detail("ErrorInfo"), 3).map((entry) => [textOf(entry, 1), Number(textOf(entry, 2))]));
    const delay = messagesOf(detail("RetryInfo"), 1)[0];
    this.code = error.code;
    this.reason = textOf(detail("ErrorInfo"), 1);
    this.field = textOf(messagesOf(detail("BadRequest"), 1)[0], 1);
    this.line = metadata.get("line") ?? 0;
    this.row = metadata.get("row") ?? 0;
    this.column = metadata.get("column") ?? 0;
    this.retryDelay = numberOf(delay, 1) * 1000 + numberOf(delay, 2) / 1e6;
  }

  /** A broken connection has no reason, and whichever code the browser's error was given. */
  get passes(): boolean {
    return this.reason ? this.code === Code.Unavailable : !LASTING.includes(this.code);
  }
}
