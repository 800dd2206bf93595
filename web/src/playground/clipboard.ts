/**
 * Copies an area's text, and returns what it has done in words. It also selects the text,
 * since the clipboard is closed to pages that come over plain HTTP from another machine.
 */
export async function copyFrom(area: HTMLTextAreaElement): Promise<string> {
  area.select();
  try {
    await navigator.clipboard.writeText(area.value);
    return "It is on the clipboard.";
  } catch {
    return "Copy it from here.";
  }
}
