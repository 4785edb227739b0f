// Runs a burner on a canvas: its frames, its size, its loading, and a lost device.
import { Burner, type Device } from "#engine";
import { borrowDevice, returnDevice } from "./device";
import { asRefusal, type Refusal } from "./refusal";

/** A device that is lost so often within a minute is given up. */
const MOST_LOSSES = 4;
const FRAMES_TO_CATCH = 10;

export interface Host {
  isTransparent: boolean;
  /** Finds a file that a scene names, if it can. */
  find(name: string): Promise<Uint8Array | undefined>;
  /** Hears that nothing more can be drawn. */
  failed(cause: Refusal): void;
  beforeFrame?(): void;
}

type Edit = (burner: Burner) => void;

export class Stage {
  readonly burner: Burner;
  isResting = false;
  private device?: Device;
  private isVisible = true;
  private isStill = false;
  private isStopped = false;
  private frameRequest = 0;
  private frames = 0;
  private lastFrame?: number;
  private losses: number[] = [];
  private work: Promise<unknown> = Promise.resolve();
  private readonly waiting = new Map<string, Edit>();
  private readonly observers: [ResizeObserver, IntersectionObserver];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly host: Host,
  ) {
    this.burner = new Burner(canvas, host.isTransparent);
    this.fit();
    this.observers = [
      new ResizeObserver((entries) => this.fit(entries.at(-1)?.devicePixelContentBoxSize?.[0])),
      new IntersectionObserver((entries) => {
        this.isVisible = entries.at(-1)?.isIntersecting ?? true;
        this.wake();
      }),
    ];
    const knowsPixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    this.observers[0].observe(canvas, knowsPixels ? { box: "device-pixel-content-box" } : {});
    this.observers[1].observe(canvas);
  }

  /**
   * Makes a change once those before it have loaded, unless a newer one of the same topic comes first.
   * If it is refused, the last good scene burns on.
   */
  change(topic: string, edit: Edit): Promise<void> {
    this.waiting.set(topic, edit);
    const done = this.work.then(async () => {
      if (this.waiting.get(topic) !== edit || this.isStopped) return;
      this.waiting.delete(topic);
      edit(this.burner);
      await this.load();
    });
    this.work = done.catch(() => undefined);
    return done.finally(() => this.wake());
  }

  /** For a change that loads nothing. */
  touch(edit: Edit): void {
    edit(this.burner);
    this.wake();
  }

  /** A still fire is drawn once after each change. */
  get still(): boolean {
    return this.isStill;
  }

  set still(isStill: boolean) {
    this.isStill = isStill;
    this.wake();
  }

  stop(): void {
    if (this.isStopped) return;
    this.isStopped = true;
    this.observers.forEach((observer) => observer.disconnect());
    void this.work.then(() => {
      this.burner.putOut();
      this.burner.free();
      this.canvas.width = 0;
      returnDevice(this);
    });
  }

  private async load(): Promise<void> {
    const looked = new Set<string>();
    while (this.burner.wantsToLoad && !this.isStopped) {
      const device = await borrowDevice(this);
      if (this.device && this.device !== device) this.burner.putOut();
      this.device = device;
      try {
        await this.burner.prepare(device);
        this.burner.commit(device);
      } catch (thrown) {
        const { missing } = asRefusal(thrown);
        try {
          const bytes = missing && !looked.has(missing) ? await this.host.find(missing) : undefined;
          if (!missing || !bytes) throw thrown;
          looked.add(missing);
          this.burner.supply(missing, bytes);
        } catch (cause) {
          this.burner.refuse();
          throw cause;
        }
      }
    }
  }

  private fit(pixels?: ResizeObserverSize): void {
    const { clientWidth, clientHeight } = this.canvas;
    const scaled = [clientWidth * devicePixelRatio, clientHeight * devicePixelRatio] as const;
    // The exact count is at most a pixel off, except where a scale is only emulated.
    const isExact = pixels && Math.abs(pixels.inlineSize - scaled[0]) <= 2 * devicePixelRatio;
    const [width, height] = isExact ? [pixels.inlineSize, pixels.blockSize] : scaled;
    this.touch((burner) => burner.resize(Math.round(width), Math.round(height)));
  }

  wake(): void {
    this.frameRequest ||= requestAnimationFrame((now) => this.frame(now));
  }

  private frame(now: number): void {
    const interval = now - (this.lastFrame ?? now);
    [this.frameRequest, this.lastFrame] = [0, undefined];
    if (!this.isVisible || this.isResting || this.isStopped || !this.device) return;
    if (this.device.isLost) return this.relight(now);
    if (!this.burner.isLit) return;
    this.host.beforeFrame?.();
    // One that is paused before it has caught would show nothing.
    if (this.isStill || (this.burner.isPaused && this.frames < FRAMES_TO_CATCH)) this.burner.pose();
    else this.burner.frame(interval);
    if (this.burner.wantsToLoad && this.waiting.size === 0) this.change("size", () => undefined).catch(console.error);
    if (this.isStill || this.burner.isIdle) return;
    [this.lastFrame, this.frames] = [now, this.frames + 1];
    this.wake();
  }

  private relight(now: number): void {
    this.device = undefined;
    this.losses = [...this.losses.filter((time) => now - time < 60_000), now];
    const relit =
      this.losses.length > MOST_LOSSES
        ? Promise.reject(new Error("the GPU keeps failing"))
        : this.change("device", (burner) => burner.putOut());
    relit.catch((cause) => this.host.failed(asRefusal(cause)));
  }
}
