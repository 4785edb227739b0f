// The first page of the panel: presets, what burns, colours, and every other setting.
import { showControls } from "./controls";
import { find, findAll, make, title } from "./dom";
import { type Model, type State, valueOf } from "./model";
import { complain } from "./notice";

export function showLook(model: Model): void {
  const { presets, palettes } = model.builtIns;
  const thumbnails = presets.map(({ name, summary }, row) => ({ name, about: summary, style: `--row: ${row}` }));
  const swatches = palettes.map(({ name, colours }) => ({
    name,
    about: name,
    style: `background: linear-gradient(90deg, ${colours.join()})`,
  }));
  showTiles(model, "presets", thumbnails, "preset", (state) => state.preset);
  showTiles(model, "palettes", swatches, "set palette", (state) => valueOf(state, "palette"));

  const featured: string[] = [];
  for (const place of findAll("[data-keys]")) {
    const keys = place.dataset.keys?.split(" ") ?? [];
    featured.push(...keys);
    showControls(model, place, (all) => keys.flatMap((key) => all.filter((control) => control.key === key)));
  }
  // Parameters have their role for a group, and stand beside their shader.
  for (const group of new Set(
    model.state.controls.map(({ group }) => group).filter((group) => group === title(group)),
  )) {
    const rows = make("div");
    find("#groups").append(make("details", {}, make("summary", {}, group), rows));
    showControls(model, rows, (all) =>
      all.filter((control) => control.group === group && !featured.includes(control.key)),
    );
  }
  for (const button of findAll("[data-command]")) {
    button.onclick = () => model.command(button.dataset.command ?? "").catch(complain);
  }
}

function showTiles(
  model: Model,
  group: string,
  tiles: { name: string; about: string; style: string }[],
  command: string,
  current: (state: State) => string,
): void {
  for (const { name, about, style } of tiles) {
    const onchange = (): Promise<void> =>
      model.change(group, (burner) => burner.command(`${command} ${name}`)).catch(complain);
    const radio = make("input", { type: "radio", name: group, ariaLabel: title(name), onchange });
    const swatch = make("span", { className: "swatch" });
    swatch.style.cssText = style;
    find(`#${group}`).append(make("label", { title: about }, radio, swatch, group === "presets" ? title(name) : ""));
    model.follow((state) => (radio.checked = current(state) === name));
  }
}
