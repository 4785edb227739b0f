import { asRefusal } from "../refusal";
import { find } from "./dom";

let timer = 0;

export function tell(text: string, isError = false): void {
  const notice = Object.assign(find("#notice"), { textContent: text, className: isError ? "error" : "" });
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), 4000 + 40 * text.length);
}

export function complain(thrown: unknown): void {
  tell(asRefusal(thrown).message, true);
}

export function forgive(): void {
  if (find("#notice").className === "error") tell("");
}
