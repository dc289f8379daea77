// A node's camera or sound input: asked for on a click, remembered on this machine, and reopened when it comes back.
import type { Notice } from '../node/devices';
import { titleOf } from '../node/names';
import { messageOf } from '../patch/refusal';

/** The choice for one node. It belongs to the machine, and never enters the patch. */
export interface RememberedDevice {
  recall(): unknown;
  remember(choice: unknown): void;
}

/** All that differs between a camera and a sound input. */
export interface DeviceKind {
  permission: 'camera' | 'microphone';
  media: 'video' | 'audio';
  words: {
    /** As in "The camera is busy". */
    short: string;
    /** As in "No camera is plugged in". */
    full: string;
    /** Its entry in the menu. */
    standIn: string;
    /** Says that the stand-in is being used. */
    standingIn: string;
  };
  /** Whether the stand-in serves while a remembered device waits for a click. */
  standsInMeanwhile: boolean;
  constraints(): MediaTrackConstraints;
  /** Takes the stream into use, until `closed` aborts. That may happen while it is still at work. */
  use(stream: MediaStream, closed: AbortSignal): void | Promise<void>;
  liveNotice(label: string): Notice;
  /** Called inside the click that asks for a device. */
  asked?(): void;
}

interface Choice {
  id: string;
  /** A device keeps its name when its id changes, as it does in another USB socket. */
  label: string;
}

type State = 'stand-in' | 'waiting' | 'asking' | 'live' | 'refused' | 'busy' | 'missing' | 'unplugged' | 'failed';

/** No event says that another program has let a device go. */
const RETRY_MILLISECONDS = 2000;
const STAND_IN = 'stand-in';
const ANY: Choice = { id: '', label: '' };

const FAULTS: Record<string, State> = {
  NotAllowedError: 'refused',
  SecurityError: 'refused',
  NotReadableError: 'busy',
  AbortError: 'busy',
  NotFoundError: 'missing',
  OverconstrainedError: 'missing',
};

export class ChosenDevice {
  /** There is one while the device is open. */
  track: MediaStreamTrack | undefined;
  /** A remembered device is being opened for the first time. */
  starting: boolean;
  readonly #kind: DeviceKind;
  readonly #memory: RememberedDevice;
  readonly #done = new AbortController();
  #state: State;
  #detail = '';
  #choice: Choice | undefined;
  #present: Choice[] = [];
  #hasBeenLive = false;
  /** Lasts from a request until the device is closed, so that a late answer can be thrown away. */
  #opening: AbortController | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(kind: DeviceKind, memory: RememberedDevice) {
    const { id, label } = (memory.recall() ?? {}) as Partial<Record<keyof Choice, unknown>>;
    this.#kind = kind;
    this.#memory = memory;
    this.#choice = typeof id === 'string' && typeof label === 'string' ? { id, label } : undefined;
    this.#state = this.#choice && !kind.standsInMeanwhile ? 'waiting' : 'stand-in';
    navigator.mediaDevices?.addEventListener('devicechange', () => void this.#resume(), this.#done);
    this.starting = this.#choice !== undefined;
    void this.#resume().finally(() => (this.starting = false));
  }

  /** Whether a particular device has been chosen, working or not. */
  get chosen(): boolean {
    return this.#choice !== undefined && this.#choice !== ANY;
  }

  /** Takes up changed constraints. */
  reopen(): void {
    if (this.#choice && this.#opening) void this.#open(this.#choice);
  }

  notice(): Notice {
    const known = this.#present
      .filter(({ id }) => id !== this.#choice?.id)
      .concat(this.#choice?.id ? this.#choice : []);
    if (known.length === 0) return this.#status();
    const menu: Notice['menu'] = {
      label: 'Device',
      options: [
        { id: STAND_IN, label: this.#kind.words.standIn },
        ...known.toSorted((a, b) => a.label.localeCompare(b.label)),
      ],
      chosen: (this.#state !== 'stand-in' && this.#choice?.id) || STAND_IN,
      choose: (chosen) => this.#ask(known.find(({ id }) => id === chosen)),
    };
    return { ...this.#status(), menu };
  }

  dispose(): void {
    this.#done.abort();
    this.#close();
  }

  #status(): Notice {
    const { words, permission } = this.#kind;
    const label = this.#choice?.label ?? '';
    const name = label ? `“${label}”` : `The ${words.short}`;
    const ask = (button: string): Notice['action'] => ({ label: button, run: () => this.#ask(this.#choice ?? ANY) });
    const error = (message: string): Notice => ({ severity: 'error', message, action: ask('Try again') });
    const notices: Record<State, Notice> = {
      'stand-in': { severity: 'info', message: words.standingIn, action: ask(`Use ${permission}`) },
      waiting: { severity: 'warning', message: `${name} waits for a click.`, action: ask('Listen') },
      asking: { severity: 'info', message: `Waiting for the ${words.short}…` },
      live: this.#kind.liveNotice(label),
      refused: error(`${titleOf(permission)} access was refused. Allow it beside the address bar.`),
      busy: error(`${name} is busy in another program. It resumes when it is free.`),
      missing: error(`${label ? `${name} is not` : `No ${words.full} is`} plugged in. It starts when it is.`),
      unplugged: error(`${name} was unplugged. It resumes when it is back.`),
      failed: error(this.#detail),
    };
    return notices[this.#state];
  }

  #ask(choice: Choice | undefined): void {
    this.#choice = choice;
    this.#state = choice ? 'asking' : 'stand-in';
    if (choice) {
      this.#kind.asked?.();
      return void this.#open(choice);
    }
    this.#close();
    this.#hasBeenLive = false;
    this.#memory.remember(undefined);
  }

  /** Opens the chosen device again without the user's hand, so only where the browser will not prompt. */
  async #resume(): Promise<void> {
    await this.#list();
    const permission = await navigator.permissions?.query({ name: this.#kind.permission }).catch(() => undefined);
    const choice = this.#choice;
    if (!choice || this.#opening || this.#done.signal.aborted) return;
    if (permission?.state === 'granted' || (this.#hasBeenLive && this.#state !== 'refused')) {
      // A choice without an id names only a part of its device's label.
      const part = choice.id ? undefined : choice.label.toLowerCase();
      const same =
        this.#present.find(({ id }) => id === choice.id) ??
        this.#present.find(({ label }) => (part ? label.toLowerCase().includes(part) : label === choice.label));
      if (part && !same) this.#lose('missing');
      else await this.#open(same ?? choice);
    } else if (this.#state !== 'stand-in') this.#retryLater();
  }

  async #open(choice: Choice): Promise<void> {
    this.#close();
    const { signal: closed } = (this.#opening = new AbortController());
    const { media, permission } = this.#kind;
    try {
      if (!navigator.mediaDevices)
        throw new Error(`Browsers give a ${permission} only to pages on localhost or HTTPS.`);
      const stream = await navigator.mediaDevices.getUserMedia({
        [media]: { ...this.#kind.constraints(), ...(choice.id ? { deviceId: { exact: choice.id } } : {}) },
      });
      const [track] = stream.getTracks() as [MediaStreamTrack];
      if (closed.aborted) return track.stop();
      this.track = track;
      track.addEventListener('ended', () => this.#lose('unplugged'), { signal: closed });
      await this.#kind.use(stream, closed);
      if (closed.aborted) return;
      this.#state = 'live';
      this.#hasBeenLive = true;
      this.#choice = { id: track.getSettings().deviceId ?? '', label: track.label };
      this.#memory.remember(this.#choice);
      await this.#list();
    } catch (error) {
      if (closed.aborted) return;
      // Once there is a track, the fault is not the device's.
      const state = (!this.track && FAULTS[(error as Error).name]) || 'failed';
      this.#detail = messageOf(error);
      this.#lose(state === 'missing' && this.#state === 'unplugged' ? 'unplugged' : state);
    }
  }

  #lose(state: State): void {
    this.#close();
    this.#state = state;
    this.#retryLater();
  }

  #retryLater(): void {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => void this.#resume(), RETRY_MILLISECONDS);
  }

  #close(): void {
    clearTimeout(this.#retry);
    this.#opening?.abort();
    this.track?.stop();
    this.#opening = this.track = undefined;
  }

  /** Before permission is given, browsers list devices without names or ids. */
  async #list(): Promise<void> {
    const devices = (await navigator.mediaDevices?.enumerateDevices().catch(() => [])) ?? [];
    this.#present = devices
      .filter(({ kind, deviceId }) => kind === `${this.#kind.media}input` && deviceId)
      .map(({ deviceId, label }) => ({ id: deviceId, label }));
  }
}
