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
    /** The stand-in's entry in the device menu. */
    standIn: string;
    /** Says that the stand-in is being used. */
    standingIn: string;
  };
  /** Whether the stand-in serves while a remembered device waits for a click. */
  standsInMeanwhile: boolean;
  constraints(): MediaTrackConstraints;
  /** Starts using the stream, until `closed` aborts, which may happen before this has resolved. */
  use(stream: MediaStream, closed: AbortSignal): void | Promise<void>;
  liveNotice(label: string): Notice;
  /** Called during the click that asks for a device, while the page has user activation. */
  asked?(): void;
}

interface Choice {
  id: string;
  /** A device keeps its name when its id changes, as it does in another USB socket. */
  label: string;
}

type State = 'stand-in' | 'waiting' | 'asking' | 'live' | 'refused' | 'busy' | 'missing' | 'unplugged' | 'failed';

/** No event says that another program has released a device, so it has to be polled. */
const RETRY_MILLISECONDS = 2000;
const STAND_IN = 'stand-in';
const ANY_DEVICE: Choice = { id: '', label: '' };

const STATE_BY_ERROR: Record<string, State> = {
  NotAllowedError: 'refused',
  SecurityError: 'refused',
  NotReadableError: 'busy',
  AbortError: 'busy',
  NotFoundError: 'missing',
  OverconstrainedError: 'missing',
};

export class ChosenDevice {
  /** Defined while the device is open. */
  track: MediaStreamTrack | undefined;
  /** A remembered device is being opened for the first time. */
  starting: boolean;
  readonly #kind: DeviceKind;
  readonly #memory: RememberedDevice;
  readonly #lifetime = new AbortController();
  #state: State;
  #errorMessage = '';
  #choice: Choice | undefined;
  #available: Choice[] = [];
  #hasBeenLive = false;
  /** Exists from a request until the device is closed, so that a late answer can be discarded. */
  #opening: AbortController | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(kind: DeviceKind, memory: RememberedDevice) {
    const { id, label } = (memory.recall() ?? {}) as Partial<Record<keyof Choice, unknown>>;
    this.#kind = kind;
    this.#memory = memory;
    this.#choice = typeof id === 'string' && typeof label === 'string' ? { id, label } : undefined;
    this.#state = this.#choice && !kind.standsInMeanwhile ? 'waiting' : 'stand-in';
    navigator.mediaDevices?.addEventListener('devicechange', () => void this.#resume(), this.#lifetime);
    this.starting = this.#choice !== undefined;
    void this.#resume().finally(() => (this.starting = false));
  }

  /** Whether a particular device has been chosen, working or not. */
  get chosen(): boolean {
    return this.#choice !== undefined && this.#choice !== ANY_DEVICE;
  }

  /** Reopens the device, if it is open, so that changed constraints apply. */
  reopen(): void {
    if (this.#choice && this.#opening) void this.#open(this.#choice);
  }

  notice(): Notice {
    const known = this.#available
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
      choose: (chosen) => this.#choose(known.find(({ id }) => id === chosen)),
    };
    return { ...this.#status(), menu };
  }

  dispose(): void {
    this.#lifetime.abort();
    this.#close();
  }

  #status(): Notice {
    const { words, permission } = this.#kind;
    const label = this.#choice?.label ?? '';
    const name = label ? `“${label}”` : `The ${words.short}`;
    const ask = (button: string): Notice['action'] => ({
      label: button,
      run: () => this.#choose(this.#choice ?? ANY_DEVICE),
    });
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
      failed: error(this.#errorMessage),
    };
    return notices[this.#state];
  }

  #choose(choice: Choice | undefined): void {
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

  /** Reopens the chosen device without a user gesture, so only where the browser will not prompt. */
  async #resume(): Promise<void> {
    await this.#listDevices();
    const permission = await navigator.permissions?.query({ name: this.#kind.permission }).catch(() => undefined);
    const choice = this.#choice;
    if (!choice || this.#opening || this.#lifetime.signal.aborted) return;
    if (permission?.state === 'granted' || (this.#hasBeenLive && this.#state !== 'refused')) {
      // A choice without an id names only a part of its device's label.
      const labelPart = choice.id ? undefined : choice.label.toLowerCase();
      const match =
        this.#available.find(({ id }) => id === choice.id) ??
        this.#available.find(({ label }) =>
          labelPart ? label.toLowerCase().includes(labelPart) : label === choice.label,
        );
      if (labelPart && !match) this.#fail('missing');
      else await this.#open(match ?? choice);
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
      track.addEventListener('ended', () => this.#fail('unplugged'), { signal: closed });
      await this.#kind.use(stream, closed);
      if (closed.aborted) return;
      this.#state = 'live';
      this.#hasBeenLive = true;
      this.#choice = { id: track.getSettings().deviceId ?? '', label: track.label };
      this.#memory.remember(this.#choice);
      await this.#listDevices();
    } catch (error) {
      if (closed.aborted) return;
      // Once there is a track, the fault is not the device's.
      const state = (!this.track && STATE_BY_ERROR[(error as Error).name]) || 'failed';
      this.#errorMessage = messageOf(error);
      this.#fail(state === 'missing' && this.#state === 'unplugged' ? 'unplugged' : state);
    }
  }

  #fail(state: State): void {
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
  async #listDevices(): Promise<void> {
    const devices = (await navigator.mediaDevices?.enumerateDevices().catch(() => [])) ?? [];
    this.#available = devices
      .filter(({ kind, deviceId }) => kind === `${this.#kind.media}input` && deviceId)
      .map(({ deviceId, label }) => ({ id: deviceId, label }));
  }
}
