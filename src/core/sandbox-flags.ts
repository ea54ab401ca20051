/** Chromium refuses to start as root with its sandbox on. For everyone else it stays on. */
export function sandboxFlags(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}
