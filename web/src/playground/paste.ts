// From pasted text to a request. The service reads the rows and judge text; this only
// tells which of them a text is.

import { type DescField, type JsonValue, create, fromJson } from "@bufbuild/protobuf";
import { type TraceRequest, TraceRequestSchema } from "../gen/gridtrace/v1/trace_pb";
import { EDITORS, type Kind } from "../puzzles";

export type Format = "detect" | "judge" | "map" | "json";

function detect(kind: Kind, text: string): Format {
  if (text.trimStart().startsWith("{")) return "json";
  const lines = text
    .normalize("NFKC")
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const hasHeader = lines.some((line) => /^[1-9]\d*([\s,;]|$)/.test(line));
  if (!hasHeader || !EDITORS[kind].judge) return "map";
  // A maze in digits starts like a header, but its lines are all of one length, and longer than "n m".
  const lengths = new Set(lines.map((line) => line.replace(/[\s,;]/g, "").length));
  const isRectangle = lengths.size === 1 && !lengths.has(2) && (lines.length > 1 || /^\d+$/.test(lines[0]));
  return kind === "maze" && isRectangle ? "map" : "judge";
}

function fromJsonText(kind: Kind, text: string): TraceRequest {
  const json = JSON.parse(text) as JsonValue;
  const namesPuzzle = typeof json === "object" && json !== null && [...Object.keys(EDITORS), "text"].some((name) => name in json);
  return fromJson(TraceRequestSchema, namesPuzzle ? json : { [kind]: json });
}

/** A map keeps the options of the puzzle that is open, other than those that name cells. */
function fromMap(open: TraceRequest["puzzle"], kind: Kind, text: string): TraceRequest {
  const { schema, omit } = EDITORS[kind].options;
  if (!("rows" in schema.field))
    throw new Error("A build has no map; paste its JSON request, or open a schematic with gridtrace play build FILE.");
  const drawsTerrain =
    open.case === "maze" && open.value.terrain.some(({ symbol }) => text.toUpperCase().includes(symbol.toUpperCase()));
  const keeps = ({ name, message }: DescField) => (name === "terrain" ? drawsTerrain : !message && !omit.includes(name));
  const kept = open.case === kind ? schema.fields.filter(keeps) : [];
  const options = Object.fromEntries(
    kept.map(({ localName }) => [localName, (open.value as Record<string, unknown>)[localName]]),
  );
  const value = create(schema, {
    ...options,
    rows: text
      .trimEnd()
      .replace(/^\s*\n/, "")
      .split(/\r\n?|\n/),
  });
  return create(TraceRequestSchema, { puzzle: { case: kind, value } as TraceRequest["puzzle"] });
}

export function readPasted(
  open: TraceRequest["puzzle"],
  kind: Kind,
  text: string,
  format: Format,
  textCase: number,
): TraceRequest {
  if (!text.trim()) throw new Error("There is nothing to read.");
  const chosen = format === "detect" ? detect(kind, text) : format;
  if (chosen === "json") return fromJsonText(kind, text);
  if (chosen === "map") return fromMap(open, kind, text);
  const { judge, title } = EDITORS[kind];
  if (!judge) throw new Error(`${title} has no judge's format.`);
  return create(TraceRequestSchema, { puzzle: { case: "text", value: { puzzle: judge, text } }, textCase });
}
