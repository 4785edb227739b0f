// The playground: a shell around the engine, with no rule about fire in it.
import { startEngine } from "../device";
import { asRefusal } from "../refusal";
import { Stage } from "../stage";
import { paintOn } from "./brush";
import { find } from "./dom";
import { offerDownloads } from "./downloads";
import { resume, share } from "./keeping";
import { showLook } from "./look";
import { Microphone } from "./microphone";
import { Model } from "./model";
import { complain, forgive, tell } from "./notice";
import { findOffered, takeFiles } from "./opening";
import { offerPages } from "./pages";

let microphone: Microphone | undefined;

async function main(): Promise<void> {
  await startEngine(new URL("./playground.wasm", import.meta.url));
  const canvas = find<HTMLCanvasElement>("#fire");
  const host = {
    isTransparent: false,
    find: findOffered,
    failed: showRecording,
    beforeFrame: () => microphone?.pass(),
  };
  const model = new Model(new Stage(canvas, host));
  model.stage.still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  tell("");
  await resume(model);
  // With nothing to resume, this lights the default fire.
  await model.change("start", (burner) => burner.isLit || burner.putOut());
  showLook(model);
  offerPages(model);
  offerDownloads(model);
  takeFiles(model);
  paintOn(canvas, model);
  wireButtons(model);
  model.taken = forgive;
  find("#dock").hidden = false;
}

function wireButtons(model: Model): void {
  const { stage } = model;
  const [pause, listen] = [find("#pause"), find("#microphone")];
  const [undo, redo] = [find<HTMLButtonElement>("#undo"), find<HTMLButtonElement>("#redo")];
  undo.onclick = () => model.command("undo").catch(complain);
  redo.onclick = () => model.command("redo").catch(complain);
  pause.onclick = () => {
    const wasStill = stage.still;
    stage.still = false;
    model.command(wasStill ? "play" : "pause").catch(complain);
  };
  model.follow(({ canUndo, canRedo }) => {
    [undo.disabled, redo.disabled, pause.ariaPressed] = [
      !canUndo,
      !canRedo,
      String(stage.still || stage.burner.isPaused),
    ];
  });
  find("#share").onclick = () => share(model).catch(complain);
  find("#fullscreen").onclick = () => find("main").requestFullscreen().catch(complain);
  let switched = Promise.resolve();
  const toggle = async (): Promise<void> => {
    microphone = microphone ? void microphone.close() : await Microphone.open(stage.burner);
    listen.ariaPressed = String(Boolean(microphone));
  };
  listen.onclick = () => {
    switched = switched
      .then(toggle)
      .catch((cause) => complain(`The microphone cannot be used: ${asRefusal(cause).message}`));
  };
}

function showRecording(cause: unknown): void {
  tell("");
  const recording = find<HTMLImageElement>("#fallback img");
  recording.src = recording.dataset.src ?? "";
  find("#cause").textContent = `Here, ${asRefusal(cause).message}.`;
  [find("#fallback").hidden, find("#dock").hidden] = [false, true];
}

main().catch(showRecording);
