// A labelled control for any setting or parameter. Its kind picks it, so a new setting needs no code here.
import { make, title } from "./dom";
import type { Control, Model } from "./model";
import { complain } from "./notice";

/** A whole number with more values than this is typed, not slid. */
const MOST_STEPS = 10_000;

type Field = HTMLInputElement | HTMLSelectElement;

const sending = new Map<Field, Promise<void>>();

/** Keeps a row in `parent` for each control that is picked. Rows stay as they are, so that none loses the focus. */
export function showControls(model: Model, parent: HTMLElement, pick: (all: Control[]) => Control[]): void {
  let rows = new Map<string, HTMLElement>();
  model.follow((state) => {
    const shown = pick(state.controls).map((control) => {
      const identity = JSON.stringify([control.key, control.input]);
      const row = rows.get(identity) ?? makeRow(model, control);
      const isNew = row.dataset.value !== control.value;
      row.dataset.value = control.value;
      // The field that is being typed in is left alone, unless the value has come from elsewhere.
      const isDue = (field: Field): boolean => !sending.has(field) && (isNew || field !== document.activeElement);
      [...row.querySelectorAll<Field>("input, select")]
        .filter(isDue)
        .forEach((field) => showValue(field, control.value));
      return [identity, row] as const;
    });
    const before = rows;
    rows = new Map(shown);
    before.forEach((row, identity) => rows.has(identity) || row.remove());
    shown.forEach(
      ([, row], index) => parent.children[index] === row || parent.insertBefore(row, parent.children[index] ?? null),
    );
  });
}

function makeRow(model: Model, { key, help, input }: Control): HTMLElement {
  const fields = makeFields(input);
  const row = make("label", { className: "row", title: help }, make("span", {}, title(key)), ...fields);
  for (const field of fields) {
    field.ariaLabel = field === fields[0] ? title(key) : `${title(key)} value`;
    // Words burn as they are typed. Anything else would be wrong until it is whole.
    field.addEventListener(key === "text" || field.type === "range" ? "input" : "change", () => {
      const value =
        field instanceof HTMLInputElement && field.type === "checkbox" ? String(field.checked) : field.value;
      field.ariaInvalid = null;
      const sent = model.change(key, (burner) => burner.set(key, value));
      sending.set(field, sent);
      sent
        .finally(() => sending.get(field) === sent && sending.delete(field))
        .catch((refusal) => {
          field.ariaInvalid = "true";
          complain(refusal);
        });
    });
  }
  return row;
}

function makeFields(input: Control["input"]): Field[] {
  switch (input.kind) {
    case "switch":
      return [make("input", { type: "checkbox" })];
    case "text":
      return [make("input", { spellcheck: false })];
    case "choice":
      return [make("select", {}, ...input.choices.map((choice) => new Option(choice)))];
    case "number": {
      const [span, range] = [input.max - input.min, { min: String(input.min), max: String(input.max) }];
      const step = String(input.isWhole ? 1 : 10 ** Math.floor(Math.log10(span / 100)));
      const typed = make("input", { type: "number", ...range, step: input.isWhole ? "1" : "any" });
      return input.isWhole && span > MOST_STEPS ? [typed] : [make("input", { type: "range", ...range, step }), typed];
    }
  }
}

function showValue(field: Field, value: string): void {
  if (field instanceof HTMLSelectElement) {
    if (![...field.options].some((option) => option.value === value)) field.add(new Option(value));
  } else if (field.type === "checkbox") {
    field.checked = ["true", "1"].includes(value);
  }
  Object.assign(field, { value, ariaInvalid: null });
}
