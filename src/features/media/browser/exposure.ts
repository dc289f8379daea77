// Holds a camera's automatic settings still, so that a dancer in white does not darken the room.

/** Each automatic mode, and the setting that it moves. */
const AUTOMATIC_MODES = {
  exposureMode: 'exposureTime',
  whiteBalanceMode: 'colorTemperature',
  focusMode: 'focusDistance',
};
/** A camera that has just opened needs this long to find its exposure. */
const SETTLE_MILLISECONDS = 2000;

export class Exposure {
  /** Text to append to the camera's notice. */
  remark = '';
  #track: MediaStreamTrack | undefined;
  #openedAt = 0;
  #locked = false;
  /** The modes that unlocking makes automatic again. A focus that the camera's owner had fixed is not among them. */
  readonly #modesToRestore = new Set(['exposureMode']);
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
    const capabilities = (track.getCapabilities?.() ?? {}) as Record<string, string[] | undefined>;
    const before = settingsOf(track);
    const wanted = locked ? 'manual' : 'continuous';
    for (const [mode, setting] of Object.entries(AUTOMATIC_MODES)) {
      if (!capabilities[mode]?.includes(wanted) || before[mode] === wanted) continue;
      if (locked) this.#modesToRestore.add(mode);
      if (this.#modesToRestore.has(mode)) await tryConstraint(track, { [mode]: wanted });
      // Going manual can restore an old value, so the current one is set again. That is a separate request, since a
      // refusal of the value would also cancel the mode.
      if (locked && before[setting]) await tryConstraint(track, { [mode]: wanted, [setting]: before[setting] });
    }
    if (track !== this.#track || locked !== this.#locked) return;
    const held = settingsOf(track).exposureMode === 'manual';
    this.remark = !locked ? '' : held ? ', exposure locked' : '. Its exposure cannot be locked from a browser.';
  }
}

function settingsOf(track: MediaStreamTrack): Record<string, unknown> {
  return { ...track.getSettings() };
}

/** A camera may reject a constraint or silently ignore it, so only its settings afterwards say what it did. */
function tryConstraint(track: MediaStreamTrack, constraint: Record<string, unknown>): Promise<void> {
  return track.applyConstraints({ advanced: [constraint] }).catch(() => {});
}
