// The dialogs that take a text and a token.

import { Code } from "@connectrpc/connect";
import { element, messageOf, onPress, say } from "../player/dom";
import { EDITORS } from "../puzzles";
import { type Format, readPasted } from "./paste";
import { type Session, draftOf } from "./session";

export function attachPasting(session: Session): void {
  const dialog = element<HTMLDialogElement>("paste-dialog");
  const text = element<HTMLTextAreaElement>("paste-text");
  const textCase = element<HTMLInputElement>("paste-case");
  const show = (error = "") => {
    say("paste-title", `Paste a puzzle: ${EDITORS[session.kind].title}`);
    say("paste-error", error);
    if (!dialog.open) dialog.showModal();
  };

  onPress(element("paste"), () => show());
  document.addEventListener("paste", (event) => {
    if (event.target instanceof Element && event.target.closest("input, dialog")) return;
    event.preventDefault();
    text.value = event.clipboardData?.getData("text") ?? "";
    show();
  });
  onPress(element("paste-open"), () => {
    try {
      const format = element<HTMLSelectElement>("paste-format").value as Format;
      const pasted = readPasted(session.request.puzzle, session.kind, text.value, format, textCase.valueAsNumber | 0);
      dialog.close();
      session.open(draftOf("Pasted puzzle", pasted.puzzle, session.request.neighbors, pasted.textCase));
    } catch (error) {
      show(messageOf(error));
    }
  });

  // A text that is refused has no grid yet, so its error shows at its line.
  session.addEventListener("failure", () => {
    const { failure, request } = session;
    if (request.puzzle.case !== "text" || failure?.code !== Code.InvalidArgument) return;
    text.value = request.puzzle.value.text;
    textCase.valueAsNumber = request.textCase || 1;
    show(failure.message);
    const lines = text.value.split("\n");
    const start = lines.slice(0, Math.max(failure.line - 1, 0)).reduce((length, line) => length + line.length + 1, 0);
    text.focus();
    text.setSelectionRange(start, start + (lines[failure.line - 1]?.length ?? 0));
  });
}

export function attachTokenPrompt(session: Session): void {
  const dialog = element<HTMLDialogElement>("token-dialog");
  const token = element<HTMLInputElement>("token");
  session.addEventListener("failure", () => {
    if (session.failure?.code !== Code.Unauthenticated) return;
    say("token-error", session.service.token ? "The server does not know that token." : "");
    if (!dialog.open) dialog.showModal();
  });
  element("token-form").addEventListener("submit", (event) => {
    event.preventDefault();
    session.service.token = token.value.trim();
    token.value = "";
    dialog.close();
    session.retry();
  });
  for (const button of document.querySelectorAll("dialog .close"))
    button.addEventListener("click", () => button.closest("dialog")?.close());
}
