// The shaders' page. It is loaded when it is first opened.
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { wgsl } from "@iizukak/codemirror-lang-wgsl";
import { basicSetup, EditorView } from "codemirror";
import { asRefusal, type Refusal } from "../refusal";
import { showControls } from "./controls";
import { find } from "./dom";
import { type Model, type Role, valueOf } from "./model";
import { complain, tell } from "./notice";

/** In milliseconds. */
const PAUSE_IN_TYPING = 100;
/** What a role starts from while it has no shader. */
const BLANKS: Record<Role, string> = {
  flow: "",
  fuel: `// How much fuel there is at p, from 0 to 1. Change anything, and this burns.
fn fuel(p: vec2f, t: f32) -> f32 {
    let centre = vec2f(0.4 * sin(t), -0.25);
    return 1.0 - smoothstep(0.06, 0.08, distance(p, centre));
}
`,
  tint: `// The colour after the palette. Change anything, and this is used.
fn tint(colour: vec3f, heat: f32, p: vec2f, t: f32) -> vec3f {
    return mix(colour, colour.bgr, smoothstep(-0.4, 0.4, p.x));
}
`,
};

export class Editor {
  private readonly view = new EditorView({ parent: find("#editor") });
  private readonly examples = find<HTMLSelectElement>("#examples");
  private role: Role = "flow";
  /** The shader that burns, as it was when the editor last agreed with it. */
  private burning = "";
  private timer = 0;

  constructor(private readonly model: Model) {
    find("#roles").onchange = ({ target }) => this.turnTo((target as HTMLInputElement).value as Role);
    this.examples.onchange = () => {
      const [role, name] = [this.role, this.examples.value];
      sessionStorage.removeItem(role);
      const picked = model.change(role, (burner) => {
        // Text would take the place of any fuel shader.
        if (role === "fuel") burner.set("text", "");
        burner.set(role, name);
      });
      picked.then(() => this.replace(this.source())).catch(complain);
    };
    this.turnTo(this.role);
    showControls(model, find("#parameters"), (all) => all.filter(({ group }) => group === this.role));
    model.follow(() => this.source() === this.burning || this.replace(this.source()));
  }

  private turnTo(role: Role): void {
    if (this.timer) this.apply();
    this.role = role;
    const examples = this.model.builtIns[role].filter(({ name, text }) => text ?? name === "none");
    this.examples.replaceChildren(new Option("Examples…", ""), ...examples.map(({ name }) => new Option(name)));
    const changes = EditorView.updateListener.of(({ docChanged }) => docChanged && this.typed());
    const label = EditorView.contentAttributes.of({ "aria-label": `The ${role} shader` });
    // Text that does not compile is in no scene, and is kept here until it does.
    const doc = sessionStorage.getItem(role) ?? this.source();
    this.burning = this.source();
    this.view.setState(
      EditorState.create({ doc, extensions: [basicSetup, oneDark, wgsl(), EditorView.lineWrapping, label, changes] }),
    );
    this.mark();
    if (doc !== this.burning) this.apply();
    else this.model.change("role", () => undefined).catch(complain);
  }

  private source(): string {
    const name = valueOf(this.model.state, this.role);
    const own = name.toLowerCase().endsWith(".wgsl")
      ? this.model.stage.burner.text(name)?.replace(/\r\n?/g, "\n")
      : undefined;
    return own ?? this.model.builtIns[this.role].find((builtIn) => builtIn.name === name)?.text ?? BLANKS[this.role];
  }

  /** Shows a shader that came from elsewhere. Undo in the editor brings the old text back. */
  private replace(text: string): void {
    [this.burning, this.examples.value] = [text, ""];
    if (find("#mistake").textContent && this.view.state.doc.toString() !== text)
      tell("Your unfinished shader is put aside. Ctrl+Z in the editor brings it back.");
    if (this.view.state.doc.toString() !== text)
      this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
    clearTimeout(this.timer);
    this.timer = 0;
    sessionStorage.removeItem(this.role);
    this.mark();
  }

  private typed(): void {
    sessionStorage.setItem(this.role, this.view.state.doc.toString());
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.apply(), PAUSE_IN_TYPING);
  }

  private apply(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    const [role, text] = [this.role, this.view.state.doc.toString()];
    const isCurrent = (): boolean => role === this.role && text === this.view.state.doc.toString();
    const applied = this.model.stage.change(role, (burner) => {
      burner.supply(`${role}.wgsl`, new TextEncoder().encode(text));
      if (role === "fuel") burner.set("text", "");
      burner.set(role, `${role}.wgsl`);
    });
    applied
      .then(
        () => {
          this.burning = this.source();
          if (isCurrent()) this.replace(text);
          return this.model.change("role", () => undefined);
        },
        (refusal) => isCurrent() && this.mark(asRefusal(refusal)),
      )
      .catch(complain);
  }

  private mark(mistake?: Refusal): void {
    find("#mistake").textContent = mistake?.message ?? "";
    const bytes = new TextEncoder().encode(this.view.state.doc.toString());
    const [from = 0, to = 0] = [...(mistake?.bytes ?? [])].map(
      (end) => new TextDecoder().decode(bytes.subarray(0, end)).length,
    );
    const message = mistake?.message.replace(/\n +(\d+ )?\| .*/g, "");
    this.view.dispatch(setDiagnostics(this.view.state, message ? [{ from, to, message, severity: "error" }] : []));
  }
}
