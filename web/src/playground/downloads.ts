import { Download } from "#engine";
import { pack } from "./archive";
import { find, saveFile } from "./dom";
import type { Model } from "./model";
import { complain, forgive } from "./notice";

const KINDS = {
  Still: { name: "lieska.png", size: "1280x720" },
  Gif: { name: "lieska.gif", size: "480x270" },
  Apng: { name: "lieska-loop.png", size: "480x270" },
  Sheet: { name: "lieska-sheet.png", size: "256x256" },
};

export function offerDownloads({ stage }: Model): void {
  const [form, button, bar] = [
    find<HTMLFormElement>("#order"),
    find("#render"),
    find<HTMLProgressElement>("#order progress"),
  ];
  const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
  const kind = (): keyof typeof KINDS => field("kind").value as keyof typeof KINDS;
  let isWanted = false;
  const progress = (done: number, frames: number): boolean => {
    if (done > 0) Object.assign(bar, { max: frames, value: done });
    return isWanted;
  };

  const render = async (): Promise<void> => {
    const [{ name }, label] = [KINDS[kind()], button.textContent];
    [isWanted, bar.hidden, button.textContent] = [true, false, "Cancel"];
    forgive();
    bar.removeAttribute("value");
    // The GPU has better things to do meanwhile.
    stage.isResting = true;
    try {
      const [size, seconds, hasAlpha] = [field("size").value, field("seconds").valueAsNumber, field("alpha").checked];
      const [picture, json] = await stage.burner.download(Download[kind()], name, size, seconds, hasAlpha, progress);
      if (picture) saveFile(name, picture);
      if (json) saveFile(name.replace(/png$/, "json"), json);
    } finally {
      [bar.hidden, button.textContent, stage.isResting] = [true, label, false];
      stage.wake();
    }
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (bar.hidden) render().catch(complain);
    else isWanted = false;
  };
  find("#order fieldset").onchange = () => {
    [field("size").value, field("seconds").disabled] = [KINDS[kind()].size, kind() === "Still"];
  };
  find("#save").onclick = () => saveFile("lieska.zip", pack(stage.burner));
}
