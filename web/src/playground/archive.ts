// A scene as one zip: its preset, which states the format's version, and the files that it names.
// The same bytes are the download, what is kept over a reload and, in base 64, a link.
import type { Burner } from "#engine";
import { strToU8, unzipSync, zipSync } from "fflate";

export type Files = Map<string, Uint8Array>;

const PRESET = "fire.toml";
const LINK = "#zip=";
/** In bytes: a link's zip, which browsers and chats must carry, and any zip once it is unpacked. */
const LIMITS = { link: 48 << 10, unpacked: 300 << 20, unpackedLink: 4 << 20 };

export function pack(burner: Burner): Uint8Array {
  const files = burner.files().map((name) => [name, burner.file(name) ?? new Uint8Array()] as const);
  // A fixed date gives the same scene the same link.
  return zipSync({ ...Object.fromEntries(files), [PRESET]: strToU8(burner.toml()) }, { mtime: "2004-01-01T12:00" });
}

/** It may be a stranger's. */
export function unpack(zip: Uint8Array, limit = LIMITS.unpacked): Files {
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if ((total += originalSize) > limit) throw new Error(`it unpacks to more than the limit of ${limit >> 20} MiB`);
    if (!isTame(name)) throw new Error(`its file ${name.slice(0, 100)} lies outside it`);
    return !name.endsWith("/") && !name.startsWith("__MACOSX/");
  };
  return new Map(Object.entries(unzipSync(zip, { filter })));
}

/** Whether a file of this name stays in the folder that it is unpacked in. */
export function isTame(name: string): boolean {
  return !/^\/|[\\:]|(^|\/)\.\.(\/|$)/.test(name);
}

export function toFragment(zip: Uint8Array): string {
  if (zip.length > LIMITS.link) {
    throw new Error(
      `This fire's files come to ${zip.length >> 10} KiB, and a link holds ${LIMITS.link >> 10}. Download the preset, and send that.`,
    );
  }
  return (
    LINK +
    btoa(String.fromCharCode(...zip))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", "")
  );
}

export function fromFragment(fragment: string): Files | undefined {
  if (!fragment.startsWith(LINK)) return undefined;
  try {
    if (fragment.length > 1.5 * LIMITS.link) throw new Error("it is too long");
    const bytes = atob(fragment.slice(LINK.length).replaceAll("-", "+").replaceAll("_", "/"));
    const files = unpack(
      Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)),
      LIMITS.unpackedLink,
    );
    if (!files.has(PRESET)) throw new Error(`it has no ${PRESET}`);
    return files;
  } catch (cause) {
    throw new Error(`This link is cut short or damaged: ${(cause as Error).message}`, { cause });
  }
}
