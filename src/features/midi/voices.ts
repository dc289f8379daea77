// The notes that are sounding, with the sustain pedal, and with MPE's bend, slide and pressure for each.
import type { MidiMessage } from './messages';

const CC = {
  dataEntry: 6,
  sustain: 64,
  slide: 74,
  nrpnLow: 98,
  nrpnHigh: 99,
  rpnLow: 100,
  rpnHigh: 101,
  soundOff: 120,
  reset: 121,
};
/** The registered parameters that set how far a channel bends, and how many channels an MPE zone has. */
const BEND_RANGE = 0;
const MPE_ZONE = 6;
const USUAL_SEMITONES = 2;
const MPE_SEMITONES = 48;

interface Channel {
  /** From -1 to 1. */
  bend: number;
  semitones?: number;
  slide: number;
  pressure: number;
  sustain: boolean;
  parameter: [high?: number, low?: number];
}

/** A note that is down, held by the pedal, or dying away. */
export interface SoundingNote {
  key: number;
  velocity: number;
  /** The key, bent, in semitones. */
  pitch: number;
  /** From -1 to 1. */
  slide: number;
  pressure: number;
  age: number;
  /** 1 until it is released, and then falling to 0. */
  life: number;
  isDown: boolean;
  /** The key is up, and so is the pedal. Its bend, slide and pressure then stay, since its channel goes to another note. */
  isReleased: boolean;
  device: string;
  channel: number;
  keyPressure: number;
}

export class Voices {
  /** A voice keeps its place for as long as it sounds. */
  readonly slots: (SoundingNote | undefined)[];
  /** Treats every device as having one MPE zone that channel 1 manages, as if it had said so. */
  isMpe = false;
  readonly #channels = new Map<string, Channel>();
  /** How many member channels each zone has, by its device and its managing channel, which is 1 or 16. */
  readonly #zones = new Map<string, number>();
  #lastSlot = -1;

  constructor(count: number) {
    this.slots = Array<undefined>(count).fill(undefined);
  }

  get isSustained(): boolean {
    return [...this.#channels.values()].some(({ sustain }) => sustain);
  }

  /** Returns the voice that the message has begun, if it has. */
  receive({ kind, channel, number = 0, value, device = '' }: MidiMessage): SoundingNote | undefined {
    const state = this.#channel(device, channel);
    const own = this.slots.filter(
      (voice): voice is SoundingNote => voice?.device === device && voice.channel === channel,
    );
    const ofKey = own.filter(({ key }) => key === number);
    if (kind === 'bend') state.bend = 2 * value - 1;
    if (kind === 'pressure') state.pressure = value;
    if (kind === 'keyPressure') for (const voice of ofKey) voice.keyPressure = value;
    if (kind === 'cc' && number === CC.soundOff) for (const voice of own) voice.life = 0;
    if (kind === 'cc') this.#control(device, channel, number, Math.round(127 * value));
    if (kind !== 'note') {
      if (kind === 'cc' && number === CC.sustain) this.update();
      return undefined;
    }
    for (const voice of ofKey) voice.isDown = false;
    this.update();
    if (value === 0) return undefined;
    // A key that is struck again under the pedal is a new note, and the old one dies away.
    for (const voice of ofKey) voice.isReleased = true;
    const voice = {
      key: number,
      pitch: number,
      velocity: value,
      slide: 0,
      pressure: 0,
      keyPressure: 0,
      age: 0,
      life: 1,
      isDown: true,
      isReleased: false,
      device,
      channel,
    };
    return (this.slots[this.#freeSlot()] = voice);
  }

  releaseAll(): void {
    for (const voice of this.slots) if (voice) Object.assign(voice, { isDown: false, isReleased: true });
    for (const channel of this.#channels.values()) channel.sustain = false;
  }

  /** Called before the messages of each step. */
  age(seconds: number, releaseSeconds: number): void {
    for (const [slot, voice] of this.slots.entries()) {
      if (!voice) continue;
      voice.age += seconds;
      if (voice.isReleased) voice.life -= seconds / releaseSeconds;
      if (!(voice.life > 0)) this.slots[slot] = undefined;
    }
  }

  /** Brings each voice up to date with its channel. Called after them. */
  update(): void {
    for (const voice of this.slots) {
      if (!voice || voice.isReleased) continue;
      const own = this.#channel(voice.device, voice.channel);
      const manager = this.#managerOf(voice.device, voice.channel);
      const zone = manager && this.#channel(voice.device, manager);
      // A member channel is reused as soon as its key is up, even under the pedal.
      if (voice.isDown || !zone || voice.age === 0) {
        const zoneBend = zone ? zone.bend * (zone.semitones ?? USUAL_SEMITONES) : 0;
        voice.pitch = voice.key + own.bend * (own.semitones ?? (zone ? MPE_SEMITONES : USUAL_SEMITONES)) + zoneBend;
        voice.slide = own.slide;
        voice.pressure = Math.max(own.pressure, voice.keyPressure);
      }
      voice.isReleased = !voice.isDown && !own.sustain && !(zone && zone.sustain);
    }
  }

  #control(device: string, channel: number, controller: number, byte: number): void {
    const state = this.#channel(device, channel);
    const [high, low] = state.parameter;
    if (controller === CC.sustain) state.sustain = byte >= 64;
    if (controller === CC.slide) state.slide = (byte - 64) / (byte < 64 ? 64 : 63);
    if (controller === CC.reset) Object.assign(state, { bend: 0, pressure: 0, sustain: false });
    if (controller === CC.rpnHigh) state.parameter = [byte, low];
    if (controller === CC.rpnLow) state.parameter = [high, byte];
    if (controller === CC.nrpnHigh || controller === CC.nrpnLow) state.parameter = [];
    if (controller !== CC.dataEntry || high !== 0) return;
    if (low === MPE_ZONE && (channel === 1 || channel === 16)) this.#zones.set(`${device}/${channel}`, byte);
    if (low !== BEND_RANGE) return;
    // The range of one member channel is that of them all.
    const manager = this.#managerOf(device, channel);
    for (let other = 1; other <= 16; other++)
      if (other === channel || (manager && this.#managerOf(device, other) === manager))
        this.#channel(device, other).semitones = byte;
  }

  /** The channel that manages this one's MPE zone, if it is a member of one. */
  #managerOf(device: string, channel: number): 1 | 16 | undefined {
    const upper = this.#zones.get(`${device}/16`) ?? 0;
    const lower = this.#zones.get(`${device}/1`) ?? (this.isMpe && upper === 0 ? 15 : 0);
    if (channel > 1 && channel <= 1 + lower) return 1;
    return channel < 16 && channel >= 16 - upper ? 16 : undefined;
  }

  #channel(device: string, channel: number): Channel {
    const key = `${device}/${channel}`;
    const state = this.#channels.get(key) ?? { bend: 0, slide: 0, pressure: 0, sustain: false, parameter: [] };
    this.#channels.set(key, state);
    return state;
  }

  /** Slots are used in turn, so that a trail does not leap from an old note to a new one. If all are taken, the faintest goes. */
  #freeSlot(): number {
    const { slots } = this;
    const worth = (voice: SoundingNote | undefined): number =>
      voice ? 1 + voice.life + Number(voice.isDown) + 1e-3 / (1 + voice.age) : 0;
    const inTurn = slots.map((_, index) => (this.#lastSlot + 1 + index) % slots.length);
    return (this.#lastSlot = inTurn.reduce((best, slot) => (worth(slots[slot]) < worth(slots[best]) ? slot : best)));
  }
}
