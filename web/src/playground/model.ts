// What the page's parts share: the stage, and the state that their controls show.
import { type Burner, catalogue } from "#engine";
import type { Stage } from "../stage";

export type Role = "flow" | "fuel" | "tint";

export interface BuiltIn {
  name: string;
  summary: string;
  text: string | null;
}

export type Catalogue = Record<Role | "presets", BuiltIn[]> & { palettes: { name: string; colours: string[] }[] };

export interface Control {
  key: string;
  /** A setting's heading, or the role of a parameter's shader. */
  group: string;
  value: string;
  help: string;
  input:
    | { kind: "number"; min: number; max: number; isWhole: boolean }
    | { kind: "choice"; choices: string[] }
    | { kind: "switch" | "text" };
}

export interface State {
  preset: string;
  canUndo: boolean;
  canRedo: boolean;
  controls: Control[];
}

export class Model {
  readonly builtIns = JSON.parse(catalogue()) as Catalogue;
  taken?: () => void;
  private readonly followers: ((state: State) => void)[] = [];

  constructor(readonly stage: Stage) {}

  get state(): State {
    return JSON.parse(this.stage.burner.state()) as State;
  }

  /** The follower is called now, and after each change that is taken. */
  follow(follower: (state: State) => void): void {
    this.followers.push(follower);
    follower(this.state);
  }

  async change(topic: string, edit: (burner: Burner) => void): Promise<void> {
    await this.stage.change(topic, edit);
    this.taken?.();
    const { state } = this;
    this.followers.forEach((follower) => follower(state));
  }

  command(line: string): Promise<void> {
    return this.change(crypto.randomUUID(), (burner) => burner.command(line));
  }
}

export function valueOf(state: State, key: string): string {
  return state.controls.find((control) => control.key === key)?.value ?? "";
}
