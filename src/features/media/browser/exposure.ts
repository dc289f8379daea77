// Holds a camera's automatic settings still, so that a dancer in white does not darken the room.

/** Each automatic mode, and the setting that it moves. */
const AUTOMATICS = { exposureMode: 'exposureTime', whiteBalanceMode: 'colorTemperature', focusMode: 'focusDistance' };
/** A camera that has just opened needs this long to find its exposure. */
const SETTLE_MILLISECONDS = 2000;

export class Exposure {
  /** For the end of the camera's notice. */
  remark = '';
  #track: MediaStreamTrack | undefined;
  #openedAt = 0;
  #locked = false;
  /** The modes that unlocking hands back. A focus that its owner had fixed is not among them. */
  readonly #taken = new Set(['exposureMode']);
  /** One change at a time, so that a slow lock cannot land after the unlock that followed it. */
  #changes = Promise.resolve();

  /** Called at every step. A camera that was never locked is left as its owner set it. */
  follow(track: MediaStreamTrack, locked: boolean): void {
    if (track !== this.#track) {
      this.#track = track;
      this.#openedAt = performance.now();
      this.#locked = false;
      this.remark = '';
    }
    if (locked === this.#locked || performance.now() - this.#openedAt < SETTLE_MILLISECONDS) return;
    this.#locked = locked;
    this.#changes = this.#changes.then(() => this.#apply(track, locked));
  }

  async #apply(track: MediaStreamTrack, locked: boolean): Promise<void> {
    // Some browsers have no getCapabilities.
    const offered = (track.getCapabilities?.() ?? {}) as Record<string, string[] | undefined>;
    const before = settingsOf(track);
    const wanted = locked ? 'manual' : 'continuous';
    for (const [mode, setting] of Object.entries(AUTOMATICS)) {
      if (!offered[mode]?.includes(wanted) || before[mode] === wanted) continue;
      if (locked) this.#taken.add(mode);
      if (this.#taken.has(mode)) await ask(track, { [mode]: wanted });
      // Going manual can recall an old value. The present one is asked for apart, as refusing it would void both.
      if (locked && before[setting]) await ask(track, { [mode]: wanted, [setting]: before[setting] });
    }
    if (track !== this.#track || locked !== this.#locked) return;
    const held = settingsOf(track).exposureMode === 'manual';
    this.remark = !locked ? '' : held ? ', exposure locked' : '. Its exposure cannot be locked from a browser.';
  }
}

function settingsOf(track: MediaStreamTrack): Record<string, unknown> {
  return { ...track.getSettings() };
}

/** A camera may refuse aloud or in silence, so only its settings afterwards say what it did. */
function ask(track: MediaStreamTrack, wish: Record<string, unknown>): Promise<void> {
  return track.applyConstraints({ advanced: [wish] }).catch(() => {});
}
