// One slot while its patch runs: its node, its values and its player. A fault of the player stays with the slot.
import type { Notice } from '../../../core/node/devices';
import { Memo } from '../../../core/node/memo';
import { valuesOf } from '../../../core/node/params';
import type { Value, Values } from '../../../core/node/values';
import { perBeat } from '../../../core/node/wiring';
import { messageOf } from '../../../core/patch/refusal';
import type { PatchNode } from '../../../core/patch/schema';
import type { Instance } from '../../../core/runtime/instance';
import type { Show } from '../../../core/show/show';
import { CLIP_NODE, PATCH_NODE } from '../devices';
import type { Launchable } from '../layer';
import { ClipPlayer } from './clip-player';
import { PatchPlayer } from './patch-player';
import type { Readers, PlayerContext, SlotPlayer, SlotPicture, SlotState } from './player';

const NO_READERS: Readers = { atPositions: [], readsPicture: true };
const NOT_A_SLOT = 'Only a clip or a patch can stand in a slot. Wire any other node to the deck.';

/** A node's inputs at this moment. `instance` gives those that are wired. */
export function currentValues(show: Show, id: string, stored: Values, instance?: Instance): Values {
  const values = { ...stored, ...show.liveValuesOf(id) };
  const { wires, beats = [], definition } = instance?.node ?? {};
  for (const name of beats)
    values[name] = Number(values[name]) * (perBeat(definition?.inputs[name], show.tempo.bpm) ?? 1);
  for (const name of wires?.keys() ?? []) values[name] = instance?.inputs[name] as Value;
  return values;
}

export class Slot implements SlotState, Launchable {
  id = '';
  readonly identity: string;
  node: PatchNode;
  values: Values = {};
  readers = NO_READERS;
  isRunning = false;
  isLoaded = false;
  /** What it had been compiled for when it last ran or was rehearsed. */
  preparedFor: unknown;
  /** The last small picture of it, for the editor. */
  thumbnail: ImageData | undefined;
  /** A wire's slot has none. */
  readonly player: SlotPlayer | undefined;
  /** For a wire's slot, the number of that wire. */
  readonly wire: number | undefined;
  readonly #context: PlayerContext;
  readonly #structure = new Memo<object>();
  #stored: Values | undefined;
  #crash: string | undefined;

  constructor(context: PlayerContext, identity: string, source: PatchNode | number) {
    this.#context = context;
    this.identity = identity;
    this.wire = typeof source === 'number' ? source : undefined;
    this.node = typeof source === 'number' ? { type: '' } : source;
    if (this.node.type === CLIP_NODE) this.player = new ClipPlayer(this, context);
    if (this.node.type === PATCH_NODE) this.player = new PatchPlayer(this, context);
  }

  get fault(): string | undefined {
    return this.#crash ?? this.player?.fault ?? (this.player || this.wire ? undefined : NOT_A_SLOT);
  }

  get isReady(): boolean {
    return !this.fault && (this.player?.isReady ?? true);
  }

  get secondsLeft(): number | undefined {
    return this.player?.secondsLeft;
  }

  /** Is replaced by an edit after which the slot has to be rehearsed again. */
  get structure(): object {
    const { show, gpu } = this.#context;
    const subpatches = this.node.nodes && show.patch.subpatches;
    return this.#structure.get([this.node, subpatches, this.readers, gpu.generation], () => ({}));
  }

  setNode(id: string, node: PatchNode, readers: Readers): void {
    if (node !== this.node) this.#stored = this.#crash = undefined;
    this.id = id;
    this.node = node;
    this.readers = readers;
  }

  /** Call this before anything else in a frame. `instance` is that of a node on the canvas. */
  readValues(instance?: Instance): void {
    const { show } = this.#context;
    const { inputs = {} } = show.catalog.get(this.node.type) ?? {};
    const stored = instance?.node.values ?? (this.#stored ??= valuesOf(this.node, { inputs }));
    this.values = currentValues(show, this.id, stored, instance);
    this.isLoaded = true;
  }

  start(lateBeats: number): void {
    this.isRunning = true;
    this.use((player) => player.start(lateBeats));
  }

  /** Returns nothing if the slot has no player, or that has thrown. */
  use<Result>(work: (player: SlotPlayer) => Result): Result | undefined {
    const crash = (error: unknown): undefined => void (this.#crash = messageOf(error));
    if (!this.player || this.#crash) return undefined;
    try {
      const result = work(this.player);
      return result instanceof Promise ? (result.catch(crash) as Result) : result;
    } catch (error) {
      return crash(error);
    }
  }

  picture(): SlotPicture | undefined {
    return this.use((player) => player.picture());
  }

  notices(): (Notice & { node: string })[] {
    const message = this.#crash ?? (this.player ? undefined : this.fault);
    const own = message ? [{ node: '', severity: 'error' as const, message }] : (this.player?.notices() ?? []);
    return own.map((notice) => ({ ...notice, node: notice.node ? `${this.id}/${notice.node}` : this.id }));
  }

  unload(): void {
    this.player?.unload();
    this.isLoaded = this.isRunning = false;
  }
}
