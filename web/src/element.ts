import { startEngine } from "./device";
import { fetchFile } from "./fetching";
import { asRefusal } from "./refusal";
import { Stage } from "./stage";

const STYLE = new CSSStyleSheet();
STYLE.replaceSync(`
  :host { display: block; position: relative; aspect-ratio: 16 / 9 }
  :host([hidden]) { display: none }
  canvas { position: absolute; inset: 0; width: 100%; height: 100% }`);
/** The attributes that can hold an address. */
const SOURCES = ["preset", "fuel", "flow", "tint", "palette", "obstacle", "cooling-map"];
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * A fire over the page. Each setting and parameter is an attribute, as are `preset`, `animate-KEY` and `react-KEY`.
 * What it cannot take gives an `error` event, and the last good fire burns on.
 */
export class LieskaFire extends HTMLElement {
  readonly #slot: HTMLSlotElement = Object.assign(document.createElement("slot"), { hidden: true });
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #watcher = new MutationObserver((changes) => void this.#follow(changes).catch(this.#complain));
  readonly #followMotion = (): void => {
    if (this.#stage) this.#stage.still = REDUCED_MOTION.matches;
  };
  readonly #complain = (thrown: unknown): void => {
    const error = asRefusal(thrown);
    const event = new ErrorEvent("error", { error, message: error.message, cancelable: true });
    if (this.dispatchEvent(event)) console.error(`<lieska-fire>: ${error.message}`);
  };
  /** The engine knows a file by its name, which an address such as a blob's does not have. */
  readonly #addresses = new Map<string, string>();
  #stage?: Stage;
  #isBurning = false;
  #rate?: number;
  #ready = Promise.resolve(false);

  /** Whether it burns, once that is known. If not, its children show. */
  get ready(): Promise<boolean> {
    return this.#ready.then(() => this.#isBurning);
  }

  /** Sets an attribute, and waits until it shows. Fails, and takes the attribute back, if it is refused. */
  async set(key: string, value: string | number | boolean): Promise<void> {
    await this.#ready;
    const [earlier, before] = [this.#watcher.takeRecords(), this.getAttribute(key)];
    this.setAttribute(key, String(value));
    try {
      await this.#follow([...earlier, ...this.#watcher.takeRecords()]);
    } catch (refusal) {
      if (before === null) this.removeAttribute(key);
      else this.setAttribute(key, before);
      throw refusal;
    }
  }

  /** Runs a line as `lieska --stdin` takes it, such as `replay`, `pause` or `blend 2`. */
  async command(line: string): Promise<void> {
    await this.#ready;
    await this.#stage?.change(crypto.randomUUID(), (burner) => burner.command(line));
  }

  /** Gives it the next mono samples to dance to, at so many a second. */
  hear(samples: Float32Array, rate: number): void {
    if (!this.#stage) return;
    if (this.#rate !== rate) this.#stage.burner.listen((this.#rate = rate));
    this.#stage.burner.hear(samples);
  }

  connectedCallback(): void {
    this.#root.adoptedStyleSheets = [STYLE];
    this.#root.append(this.#slot);
    this.#ready = this.#ready.then(() => this.#light());
  }

  disconnectedCallback(): void {
    // One that is only moved is back before this runs.
    this.#ready = this.#ready.then((isBurning) => (this.isConnected ? isBurning : this.#putOut()));
  }

  async #light(): Promise<boolean> {
    const wasm = new URL("./lieska.wasm", import.meta.url);
    const hasEngine = await startEngine(wasm).then(Boolean, (cause) => void console.info(`<lieska-fire>: ${cause}`));
    this.#slot.hidden = Boolean(hasEngine) && (this.#isBurning || !this.#stage);
    if (!hasEngine || !this.isConnected || this.#stage) return this.#isBurning;
    const canvas = this.#root.appendChild(Object.assign(document.createElement("canvas"), { role: "img" }));
    this.#stage = new Stage(canvas, {
      isTransparent: true,
      find: (name) => fetchFile(this.#addresses.get(name) ?? name),
      failed: (cause) => {
        this.#slot.hidden = this.#putOut();
        this.#complain(cause);
      },
    });
    this.#watcher.observe(this, { attributes: true });
    REDUCED_MOTION.addEventListener("change", this.#followMotion);
    this.#followMotion();
    await this.#showAll(this.#keys()).catch(this.#complain);
    return this.#isBurning;
  }

  #putOut(): false {
    this.#watcher.disconnect();
    REDUCED_MOTION.removeEventListener("change", this.#followMotion);
    this.#stage?.stop();
    this.#root.replaceChildren(this.#slot);
    [this.#stage, this.#rate, this.#isBurning] = [undefined, undefined, false];
    return false;
  }

  async #follow(changes: MutationRecord[]): Promise<void> {
    const names = changes.map((change) => change.attributeName ?? "").filter(isForTheFire);
    const isLive = (name: string): boolean => Boolean(this.getAttribute(name) && this.#stage?.burner.isLive(name));
    if (!(this.#isBurning && names.every(isLive))) return this.#showAll(names);
    const set = async (name: string): Promise<void> =>
      this.#stage?.change(name, (burner) => burner.set(name, this.getAttribute(name) ?? ""));
    await Promise.all(names.map(set));
  }

  async #showAll(changed: string[]): Promise<void> {
    try {
      await this.#stage?.change("attributes", (burner) => {
        const names = this.#keys();
        burner.show(
          this.#value("preset") || "hearth",
          names,
          names.map((name) => this.#value(name)),
        );
      });
      this.#isBurning = Boolean(this.#stage);
      this.#root.querySelector("canvas")?.setAttribute("aria-label", this.getAttribute("text") ?? "Fire");
      // Only now is it known which parameters the shaders have.
      changed.filter((name) => this.#keys().includes(name)).forEach((name) => this.#stage?.burner.check(name));
    } catch (thrown) {
      const refusal = asRefusal(thrown);
      for (const [alias, address] of this.#addresses) {
        if (refusal.message.startsWith(`${alias}:`))
          refusal.message = refusal.message.replace(alias, address.slice(0, 100));
      }
      throw refusal;
    } finally {
      this.#slot.hidden = this.#isBurning;
    }
  }

  #keys(): string[] {
    return this.getAttributeNames().filter((name) => isForTheFire(name) && name !== "preset");
  }

  #value(name: string): string {
    const value = this.getAttribute(name) ?? "";
    if (!SOURCES.includes(name) || !/^(blob|data):|\?|^[^(]*\/[^./]*$/.test(value)) return value;
    const ending = /\.\w+(?=\?)/.exec(value)?.[0] ?? ".png";
    const alias =
      [...this.#addresses].find(([, address]) => address === value)?.[0] ?? `${this.#addresses.size}${ending}`;
    this.#addresses.set(alias, value);
    return alias;
  }
}

function isForTheFire(attribute: string): boolean {
  return !(/^(class|tabindex|data-.*|aria-.*|[^a-z].*)$/.test(attribute) || attribute in HTMLElement.prototype);
}

declare global {
  interface HTMLElementTagNameMap {
    "lieska-fire": LieskaFire;
  }
}

if (!customElements.get("lieska-fire")) customElements.define("lieska-fire", LieskaFire);
