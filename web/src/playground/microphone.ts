import type { Burner } from "#engine";

/** The samples that the browser keeps for us: about two thirds of a second. */
const KEPT = 32_768;

export class Microphone {
  private readonly samples = new Float32Array(KEPT);
  private heardUntil = 0;

  private constructor(
    private readonly stream: MediaStream,
    private readonly context: AudioContext,
    private readonly tap: AnalyserNode,
    private readonly burner: Burner,
  ) {
    context.createMediaStreamSource(stream).connect(tap);
    burner.listen(context.sampleRate);
  }

  static async open(burner: Burner): Promise<Microphone> {
    // These are for speech, and would take the music out.
    const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    const [stream, context] = [await navigator.mediaDevices.getUserMedia({ audio }), new AudioContext()];
    return new Microphone(stream, context, new AnalyserNode(context, { fftSize: KEPT }), burner);
  }

  /** Hands on what has come since the last call. */
  pass(): void {
    const until = Math.round(this.context.currentTime * this.context.sampleRate);
    this.tap.getFloatTimeDomainData(this.samples);
    this.burner.hear(this.samples.subarray(Math.max(KEPT - (until - this.heardUntil), 0)));
    this.heardUntil = until;
  }

  close(): void {
    this.stream.getTracks().forEach((track) => track.stop());
    this.burner.listen(undefined);
    void this.context.close();
  }
}
