/** What the engine throws. */
export interface Refusal extends Error {
  /** A file that has yet to be supplied. */
  missing?: string;
  /** A shader's mistake: its file, and its place in that file's UTF-8. */
  file?: string;
  bytes?: Uint32Array;
}

export function asRefusal(thrown: unknown): Refusal {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
