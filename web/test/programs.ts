// The programs that the tests drive. gridtrace and the browsers must be on the PATH.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer, { type Browser } from "puppeteer-core";

export const ROOT = join(import.meta.dirname, "../..");
export type BrowserName = "chromium" | "firefox-esr";

const scratch = mkdtempSync(join(tmpdir(), "gridtrace-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
let files = 0;
const children: ChildProcess[] = [];
process.on("exit", () => children.forEach((child) => child.kill("SIGKILL")));

/** Writes a file that lasts as long as the tests, and returns its path. */
export function scratchFile(name: string, content: string | Uint8Array = ""): string {
  const path = join(scratch, `${++files}-${name}`);
  writeFileSync(path, content);
  return path;
}

export function launch(name: BrowserName): Promise<Browser> {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!executablePath) throw new Error(`${name} is not on the PATH; .ci/install installs it`);
  // Neither browser may look up a name, so nothing that it does leaves this machine.
  if (name === "firefox-esr")
    return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox: { "network.dns.disabled": true } });
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return puppeteer.launch({ executablePath, args: process.getuid?.() === 0 ? [...args, "--no-sandbox"] : args });
}

/** Exports a replay of the arguments of "gridtrace trace", and returns its URL. */
export function exportReplay(args: string[], input?: string): string {
  const path = scratchFile("replay.html");
  execFileSync("gridtrace", ["trace", ...args, "-o", path], { cwd: ROOT, input, stdio: "pipe" });
  return pathToFileURL(path).href;
}

export interface Server {
  url: string;
  stop(): void;
}

/** Runs gridtrace until it has printed the address of its page. */
export function start(args: string[]): Promise<Server> {
  const child = spawn("gridtrace", args, {
    cwd: ROOT,
    env: { ...process.env, BROWSER: "true" },
    stdio: ["ignore", "pipe", "ignore"],
  });
  children.push(child);
  return new Promise((resolve, reject) => {
    let printed = "";
    child.stdout.on("data", (part: Buffer) => {
      printed += part.toString();
      const url = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(printed)?.[0];
      if (url) resolve({ url: `${url}/`, stop: () => child.kill("SIGKILL") });
    });
    child.on("error", reject);
    child.on("exit", () => reject(new Error(`gridtrace ${args.join(" ")} ended after printing: ${printed}`)));
  });
}

export function serve(...flags: string[]): Promise<Server> {
  return start(["serve", "--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0", ...flags]);
}
