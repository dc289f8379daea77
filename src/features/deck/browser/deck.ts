// A running deck: turns its inputs, keys and presses into launches in its layers.
import alea from 'alea';
import type { Values } from '../../../core/node/values';
import type { PatchNode } from '../../../core/patch/schema';
import type { Instance } from '../../../core/runtime/instance';
import type { LaunchState } from '../../../core/show/control-api';
import type { Holder } from '../../../core/show/live-values';
import type { Keyboard } from '../../input/devices';
import { LAYER_NUMBERS } from '../deck-ports';
import { Grid, launchTarget, type Cell, type PlacedSlot } from '../grid';
import { Layer, type Moment } from '../layer';
import type { SlotHolder } from './holder';
import { LayerTextures } from './layer-textures';
import type { Readers, PlayerContext, SlotPicture } from './player';
import { currentValues, Slot } from './slot';

/** Holds a layer's `slot` when the deck has set that by itself. */
const BY_DECK: Holder = { name: 'Deck' };

interface LayerState {
  layer: Layer<Slot>;
  /** The slot that the layer's input named when it was last read. */
  asked?: Slot;
  /** The slot is to start again, even if the input has not changed. */
  relaunches?: boolean;
  /** The slots that a shuffle has yet to play. */
  unplayed: Slot[];
}

export class Deck implements SlotHolder {
  grid = new Grid({}, {});
  /** The order in which the slots were launched, the last first. */
  launched: Slot[] = [];
  /** A panel that shows it keeps this time ahead, in milliseconds. It plays meanwhile, though nothing is wired to it. */
  watchedUntil = 0;
  readonly textures: LayerTextures;
  readonly #context: PlayerContext;
  readonly #slots = new Map<string, Slot>();
  #instance: Instance;
  #values: Values;
  #states: LayerState[] = [];
  #keyboard: Keyboard | undefined;
  #random = Math.random;
  #column: unknown;
  #isFirstFrame = true;

  constructor(context: PlayerContext, instance: Instance) {
    this.#context = context;
    this.#instance = instance;
    this.#values = instance.node.values;
    this.textures = new LayerTextures(context);
    this.restart();
  }

  get id(): string {
    return this.#instance.node.id;
  }

  get slots(): Iterable<Slot> {
    return this.#slots.values();
  }

  get layers(): readonly Layer<Slot>[] {
    return this.#states.map(({ layer }) => layer);
  }

  get uniforms(): Values {
    return this.textures.uniforms;
  }

  slotAt(cell: Cell): Slot | undefined {
    const placed = this.grid.at(cell);
    return placed && this.#slots.get(keyOf(placed));
  }

  follow(instance: Instance, node: PatchNode, readers: Readers): void {
    this.#instance = instance;
    const { id, identity, values } = instance.node;
    this.grid = new Grid(node, values);
    const present = new Map(this.grid.slots.map((placed) => [keyOf(placed), placed]));
    for (const [key, slot] of this.#slots) {
      if (present.has(key)) continue;
      for (const { layer } of this.#states) layer.forget(slot);
      slot.unload();
      slot.player?.dispose();
      this.#slots.delete(key);
    }
    for (const [key, { name, node: held, wire = 0 }] of present) {
      const slot = this.#slots.get(key) ?? new Slot(this.#context, `${identity}/${name}`, held ?? wire);
      slot.setNode(`${id}/${name}`, held ?? slot.node, readers);
      this.#slots.set(key, slot);
    }
    this.#states = LAYER_NUMBERS.slice(0, Number(values.layers)).map(
      (number) => this.#states[number - 1] ?? { layer: new Layer(), unplayed: [] },
    );
  }

  /** Launches a cell, or without a layer, a column. An empty cell clears its layer, and one at fault does nothing. `set` stores a layer's new column. */
  press(column: number, layer: number | undefined, set = this.#setLive.bind(this)): void {
    for (const [index, state] of this.#states.entries()) {
      if (layer !== undefined && layer !== index + 1) continue;
      const slot = this.slotAt({ column, layer: index + 1 });
      if (slot?.fault) continue;
      set(`slot${index + 1}`, slot ? column : 0);
      state.relaunches = true;
    }
  }

  launchState(column: number, layer?: number): LaunchState {
    const states = this.#states.flatMap(({ layer: { current, waiting } }, index): LaunchState | [] => {
      const slot = layer === undefined || layer === index + 1 ? this.slotAt({ column, layer: index + 1 }) : undefined;
      if (!slot || slot.fault) return [];
      return slot === waiting ? 'waiting' : slot === current ? 'playing' : 'loaded';
    });
    return (['waiting', 'loaded', 'playing'] as const).find((state) => states.includes(state)) ?? 'empty';
  }

  request(moment: Moment): Slot[] {
    const { show } = this.#context;
    if (!show.scheduler.isLive(this.id) && performance.now() >= this.watchedUntil) {
      if (!this.#isFirstFrame) this.restart();
      return [];
    }
    this.#readValues();
    const { column, quantise, phrase } = this.#values;
    // A gesture's column is used up by its launch, so that it can launch again, and is not kept with the performance.
    const holder = this.#instance.node.wires.has('column') ? undefined : show.live.holder(`${this.id}.column`);
    const isGesture = holder !== undefined && !holder.isTrack && show.liveValuesOf(this.id)?.column !== undefined;
    if ((isGesture || column !== this.#column) && Number(column) > 0) this.press(Number(column), undefined);
    if (isGesture) show.live.release(`${this.id}.column`);
    this.#column = isGesture ? this.#instance.node.values.column : column;
    this.#readKeys();
    const values = this.#readValues();
    const { beatsPerBar, isRunning } = show.tempo;
    const quanta: Record<string, number> = { beat: 1, bar: beatsPerBar, phrase: beatsPerBar * Number(phrase) };
    const quantum = isRunning && !this.#isFirstFrame && !moment.isPaused ? (quanta[String(quantise)] ?? 0) : 0;
    const wanted = this.#states.flatMap((state, index) => {
      const { layer } = state;
      const number = index + 1;
      const asked = this.#askedOf(number);
      // What takes the place of a slot that has left the deck must not keep the layer empty until the beat.
      const isReplaced = state.asked && !layer.current && ![...this.slots].includes(state.asked);
      if (asked !== state.asked || state.relaunches)
        layer.request(asked, isReplaced ? 0 : quantum, moment, this.#isFirstFrame);
      Object.assign(state, { asked, relaunches: false });
      const order = values[`advance${number}`];
      const beats = order === 'never' ? undefined : Number(values[`every${number}`]);
      layer.planAhead(beats, moment, () => this.#nextOf(state, number, order === 'shuffled'));
      return [layer.current, layer.outgoing, layer.waiting].filter((slot) => slot !== undefined);
    });
    this.#isFirstFrame = false;
    for (const slot of wanted) slot.readValues();
    return wanted;
  }

  launch(moment: Moment): Slot[] {
    const { transition, duration } = this.#values;
    const seconds =
      transition === 'cut' || (moment.isPaused && this.#states.every(({ layer }) => layer.progress === 1))
        ? 0
        : Number(duration);
    return this.#states.flatMap((state, index) => {
      const { layer } = state;
      const chosen = layer.advance(moment, seconds);
      if (chosen) {
        const placed = this.grid.inLayer(index + 1).find((cell) => this.slotAt(cell) === chosen);
        this.#setLive(`slot${index + 1}`, placed?.column ?? 0);
        this.#readValues();
        state.asked = this.#askedOf(index + 1);
      }
      const { current, outgoing } = layer;
      if (current && !this.launched.includes(current)) this.launched.unshift(current);
      return [current, outgoing].filter((slot) => slot !== undefined);
    });
  }

  updateUniforms(): void {
    const { layers } = this;
    this.launched = this.launched.filter((slot) => layers.some(({ current }) => current === slot));
    this.textures.update(layers, this.#values.transition === 'wipe');
  }

  supply(name: string, reader?: string): SlotPicture['texture'] | undefined {
    return this.textures.supply(name, reader);
  }

  isNeeded(name: string): boolean {
    return this.textures.isNeeded(name);
  }

  fire(): void {}

  restart(): void {
    const { identity, values } = this.#instance.node;
    this.#states = this.#states.map(() => ({ layer: new Layer(), unplayed: [] }));
    this.#random = alea(this.#context.show.scheduler.instanceContext.seed, identity);
    this.#column = values.column;
    this.#isFirstFrame = true;
    this.launched = [];
    this.textures.release();
    this.#keyboard?.dispose();
    this.#keyboard = undefined;
  }

  dispose(): void {
    this.restart();
    for (const { player } of this.slots) player?.dispose();
  }

  #readValues(): Values {
    return (this.#values = currentValues(this.#context.show, this.id, this.#instance.node.values, this.#instance));
  }

  #askedOf(layer: number): Slot | undefined {
    return this.slotAt({ column: Number(this.#values[`slot${layer}`]), layer });
  }

  #setLive(input: string, column: number): void {
    const { live } = this.#context.show;
    live.claim(`${this.id}.${input}`, BY_DECK);
    live.write(`${this.id}.${input}`, BY_DECK, column);
  }

  #readKeys(): void {
    const { show } = this.#context;
    const rows = [undefined, ...LAYER_NUMBERS.slice(0, this.#states.length)]
      .map((layer) => ({ layer, keys: String(this.#values[layer ? `keys${layer}` : 'columnKeys']) }))
      .filter(({ keys }) => keys);
    if (rows.length > 0) this.#keyboard ??= show.scheduler.instanceContext.devices.keyboard();
    for (const code of this.#keyboard?.readCodes().pressed ?? []) {
      const key = String.fromCharCode(code);
      for (const { layer, keys } of /[A-Z\d]/.test(key) ? rows : []) {
        const column = keys.toUpperCase().replaceAll(/[\s,]/g, '').indexOf(key) + 1;
        // A key is a person's doing, which a room's other pages have to hear of.
        if (column > 0) show.withEvents(() => show.press(launchTarget(this.id, column, layer), 1));
      }
    }
  }

  /** A shuffle plays every slot once before any comes again, and none twice in a row. */
  #nextOf(state: LayerState, layer: number, shuffles: boolean): Slot | undefined {
    const all = this.grid.inLayer(layer).flatMap((cell) => this.slotAt(cell) ?? []);
    const { current, waiting } = state.layer;
    const from = all.indexOf((waiting ?? current) as Slot) + 1;
    const playable = [...all.slice(from), ...all.slice(0, from)].filter(({ fault }) => !fault);
    if (!shuffles || playable.length < 2) return playable[0];
    const others = playable.filter((slot) => slot !== current);
    state.unplayed = state.unplayed.filter((slot) => others.includes(slot));
    if (state.unplayed.length === 0) state.unplayed = others;
    return state.unplayed.splice(Math.floor(this.#random() * state.unplayed.length), 1)[0];
  }
}

/** A slot keeps its player through any edit but a change of its type. */
function keyOf({ name, node }: PlacedSlot): string {
  return `${name}/${node?.type ?? ''}`;
}
