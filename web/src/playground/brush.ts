import type { Model } from "./model";
import { complain } from "./notice";

type Place = [x: number, y: number];

/** A mouse, a pen or any number of fingers. */
export function paintOn(canvas: HTMLCanvasElement, model: Model): void {
  const held = new Map<number, Place>();
  const move = (event: PointerEvent): void => {
    const { clientWidth: width, clientHeight: height } = canvas;
    const to: Place = [(event.offsetX - width / 2) / height, 0.5 - event.offsetY / height];
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    const from = event.type === "pointerdown" ? to : held.get(event.pointerId);
    try {
      model.stage.burner.point(...to);
      if (!from) return;
      held.set(event.pointerId, to);
      model.stage.touch((burner) => burner.stroke(...from, ...to, event.shiftKey || event.buttons === 2));
    } catch (refusal) {
      complain(refusal);
    }
  };
  canvas.onpointerdown = canvas.onpointermove = move;
  canvas.onlostpointercapture = ({ pointerId }) => {
    held.delete(pointerId);
    model.change("stroke", () => undefined).catch(complain);
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
}
