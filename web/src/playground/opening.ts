// Files that are dropped, picked, linked to or kept. Nothing is ever fetched.
import { type Files, isTame, unpack } from "./archive";
import { find } from "./dom";
import type { Model } from "./model";
import { complain } from "./notice";

const MOST_BYTES = 256 << 20;

let offered: Files = new Map();

/** A preset may name `shaders/mine.wgsl`, and a dropped file has no folder. */
export function findOffered(name: string): Promise<Uint8Array | undefined> {
  return Promise.resolve(isTame(name) ? offered.get(name.split("/").at(-1) ?? "") : undefined);
}

/** A preset takes the other files as its own. Without one, each is used as what it is. */
export async function open(model: Model, files: Files): Promise<void> {
  offered = files;
  const names = [...files.keys()];
  const presets = names.filter((name) => name.toLowerCase().endsWith(".toml")).slice(0, 1);
  for (const name of presets.length > 0 ? presets : names) {
    await model.change(name, (burner) => {
      files.forEach((bytes, name) => burner.supply(name, bytes));
      burner.open(name);
    });
  }
}

export function takeFiles(model: Model): void {
  const take = async (chosen: File[]): Promise<void> => {
    const files: Files = new Map();
    for (const file of chosen) {
      if (/^(audio|video)\//.test(file.type)) throw new Error(`${file.name}: songs and videos need the desktop app`);
      if (file.size > MOST_BYTES)
        throw new Error(`${file.name}: it is larger than the limit of ${MOST_BYTES >> 20} MiB`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      try {
        const inside = /\.zip$/i.test(file.name) ? unpack(bytes) : new Map([[file.name.replace(/[\\:]/g, "-"), bytes]]);
        inside.forEach((bytes, name) => files.set(name, bytes));
      } catch (cause) {
        throw new Error(`${file.name}: ${(cause as Error).message}`, { cause });
      }
    }
    await open(model, files);
  };
  const picker = find<HTMLInputElement>("#files");
  find("#pick").onclick = () => picker.click();
  picker.onchange = () =>
    take([...(picker.files ?? [])])
      .catch(complain)
      .finally(() => (picker.value = ""));
  addEventListener("dragover", (event) => event.preventDefault());
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    take([...event.dataTransfer.files]).catch(complain);
  };
  // Before the editor, which would paste a file's text.
  addEventListener("drop", drop, { capture: true });
}
