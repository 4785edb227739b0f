// Opens and closes the panel's pages.
import { find, findAll } from "./dom";
import type { Model } from "./model";
import { complain } from "./notice";

export function offerPages(model: Model): void {
  const buttons = findAll("[data-page]");
  let editor: Promise<unknown> | undefined;
  const turnTo = (chosen?: HTMLElement): void => {
    const before = buttons.find((button) => button.ariaExpanded === "true");
    for (const button of buttons) {
      button.ariaExpanded = String(button === chosen);
      find(`#${button.dataset.page}`).hidden = button !== chosen;
    }
    find("aside").hidden = !chosen;
    find("#page-title").textContent = chosen?.textContent ?? "";
    (chosen ? find("#page-title") : before)?.focus();
    if (chosen?.dataset.page === "shaders")
      editor ??= import("./editor").then(({ Editor }) => new Editor(model), complain);
  };
  buttons.forEach((button) => (button.onclick = () => turnTo(button.ariaExpanded === "true" ? undefined : button)));
  find("#close").onclick = () => turnTo();
  document.onkeydown = ({ key, target }) => {
    if (key === "Escape" && !find("#editor").contains(target as Node)) turnTo();
  };
}
