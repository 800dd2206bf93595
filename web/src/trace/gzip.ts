// Bytes as gzip in base64, as a replay file and a link hold them.

import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";

export async function compress(bytes: Uint8Array, alphabet: "std" | "url"): Promise<string> {
  const stream = new Blob([bytes as BlobPart]).stream().pipeThrough(new CompressionStream("gzip"));
  return base64Encode(new Uint8Array(await new Response(stream).arrayBuffer()), alphabet);
}

/** Takes either alphabet. It fails if the text is damaged, or holds more than `most` bytes. */
export async function expand(text: string, most = Infinity): Promise<Uint8Array> {
  const reader = new Blob([base64Decode(text) as BlobPart]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts: Uint8Array[] = [];
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    length += part.value.length;
    if (length > most) throw new Error(`it holds more than ${most} bytes`);
  }
  const bytes = new Uint8Array(length);
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}
