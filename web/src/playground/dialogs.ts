// The dialog that takes a token, and the buttons that close any dialog.

import { Code } from "@connectrpc/connect";
import { element, onPress, say } from "../player/dom";
import type { Session } from "./session";

export function attachTokenPrompt(session: Session): void {
  const dialog = element<HTMLDialogElement>("token-dialog");
  const token = element<HTMLInputElement>("token");
  const reopen = element("enter-token");
  onPress(reopen, () => dialog.showModal());
  session.addEventListener("change", () => (reopen.hidden = true));
  session.addEventListener("failure", () => {
    if (session.failure?.code !== Code.Unauthenticated) return;
    reopen.hidden = false;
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
}

export function attachCloseButtons(): void {
  for (const button of document.querySelectorAll("dialog .close"))
    button.addEventListener("click", () => button.closest("dialog")?.close());
}
