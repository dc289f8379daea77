// Plays a patch's presets, its cue list and its metasurfaces, as an automation of the show.
import type { Edit } from '../../core/patch/history';
import { nodeOf, type Pair } from '../../core/patch/schema';
import type { SavedPerformance, Automation } from '../../core/show/automation';
import type { Knob } from '../../core/show/control-api';
import type { ShowEvent } from '../../core/show/events';
import { lookOf } from '../../core/show/fades';
import type { NodeMoves } from '../../core/show/moved';
import type { Show } from '../../core/show/show';
import type { TimelinePlayer } from '../timeline';
import { cueKnobOf } from './actions';
import { cursorLook, CUE } from './cue-looks';
import { CueRunner, type CueEvent } from './cues';
import { Metasurface } from './metasurface';
import { inOrder } from './sections';

export const METASURFACE_NODE = 'control/metasurface';
export const TERRAIN_NODE = 'control/terrain';

declare module '../../core/show/events' {
  interface ShowEvents {
    cue: CueEvent;
    recall: { kind: 'recall'; preset: string; seconds: number };
    grab: { kind: 'grab'; node: string };
  }
}

declare module '../../core/show/automation' {
  interface SavedPerformance {
    cue?: number;
    /** A person took the list to that cue, and not a timestamp. */
    byHand?: boolean;
  }
}

export class CuePlayer implements Automation {
  readonly list: CueRunner;
  readonly #show: Show;
  #metasurfaces = new Map<string, Metasurface>();
  #started = false;
  /** Where the first frame is to begin. */
  #resumeAt: { cue: number; byHand: boolean } | undefined;

  constructor(show: Show, timeline: TimelinePlayer) {
    this.#show = show;
    this.list = new CueRunner({
      live: show.live,
      fades: show.fades,
      bpm: () => show.tempo.bpm,
      beatRuns: () => show.tempo.isRunning,
      fire: (address) => show.fire(address, 1),
      metasurface: (node) => this.#metasurfaces.get(node),
      onEvent: (event) => show.emit(event),
      timeline,
    });
    timeline.markers = this.list;
  }

  get isUnderWay(): boolean {
    return this.list.number > 0;
  }

  /** Makes the first frame begin at the cue with that id, as it would stand once its fade was over. */
  startAt(id: string | undefined): void {
    this.resume({ cue: inOrder(this.#show.patch.cues).findIndex(([other]) => other === id) + 1 });
  }

  recall(preset: string, seconds = this.#show.patch.presetFade ?? 1): void {
    const { fades, live, patch } = this.#show;
    fades.start(lookOf(live, patch.presets?.[preset]), seconds, { name: 'Preset' });
    this.#show.emit({ kind: 'recall', preset, seconds });
  }

  /** The nodes that have a cursor. */
  surfaces(): string[] {
    return this.#nodesOf(METASURFACE_NODE, TERRAIN_NODE);
  }

  cursorOf(node: string): Pair {
    const { patch, live, scheduler } = this.#show;
    const coordinate = (axis: string): number => {
      const wired = nodeOf(patch, node)?.inputs?.[axis] ? scheduler.instance(node)?.inputs[axis] : undefined;
      return Number(wired ?? live.value(`${node}.${axis}`));
    };
    return [coordinate('x'), coordinate('y')];
  }

  /** Makes a metasurface take hold of every parameter of its presets. */
  grab(node: string): void {
    this.#metasurfaces.get(node)?.grab();
    this.#show.emit({ kind: 'grab', node });
  }

  /** Moves the cursor of a metasurface or terrain; with no node, of all of them. */
  glide(node: string | undefined, to: Pair, seconds: number): void {
    const { fades, live } = this.#show;
    for (const id of this.surfaces().filter((each) => node === undefined || each === node)) {
      const look = cursorLook({ node: id, to });
      this.#metasurfaces.get(id)?.grab(seconds);
      fades.start(lookOf(live, { values: Object.fromEntries(look) }), seconds, CUE);
    }
  }

  opened(): void {
    this.#resumeAt = undefined;
  }

  follow(moves: NodeMoves): void {
    const { live, patch } = this.#show;
    const known = new Map([...this.#metasurfaces].map(([id, surface]) => [moves.node(id), surface]));
    const ids = this.#nodesOf(METASURFACE_NODE).filter((id) => !nodeOf(patch, id)?.bypass);
    this.#metasurfaces = new Map(ids.map((id) => [id, known.get(id) ?? new Metasurface(live, id)]));
    for (const [id, surface] of this.#metasurfaces) surface.setNodeId(id);
  }

  restart(): void {
    this.list.reset();
    for (const node of this.#metasurfaces.keys()) this.#metasurfaces.set(node, new Metasurface(this.#show.live, node));
    this.#started = false;
  }

  advance(seconds: number): void {
    const { live, patch } = this.#show;
    if (this.#started) this.list.advance(seconds);
    for (const [node, surface] of this.#metasurfaces) {
      const byCue = ['x', 'y'].every((axis) => live.holder(`${node}.${axis}`)?.name === 'Cue');
      surface.advance(seconds, this.cursorOf(node), byCue);
    }
    if (!this.#started) for (const address of patch.offSurface ?? []) live.release(address);
    if (this.#resumeAt) this.list.resume(this.#resumeAt.cue, this.#resumeAt.byHand);
    else if (!this.#started && patch.cueList?.start) this.list.start();
    this.#started = true;
    this.#resumeAt = undefined;
  }

  knob(target: string): Knob | undefined {
    return cueKnobOf(target, this.#show.patch, this.list, (preset) => this.recall(preset));
  }

  perform(event: ShowEvent): void {
    if (event.kind === 'recall') this.recall(event.preset, event.seconds);
    else if (event.kind === 'grab') this.grab(event.node);
    else if (event.kind === 'go' || event.kind === 'arrive' || event.kind === 'stop') this.list.perform(event);
  }

  reapply(): void {
    for (const node of this.#metasurfaces.keys()) this.grab(node);
    for (const address of this.#show.patch.offSurface ?? []) this.#show.release(address);
  }

  editToKeepLook(withLive: boolean): Edit | undefined {
    const { live, patch } = this.#show;
    const addresses = this.#offSurface()?.filter((address) => withLive || !live.differs(address));
    if (!addresses || String(addresses) === String(patch.offSurface ?? [])) return undefined;
    return (draft) => {
      if (addresses.length === 0) delete draft.offSurface;
      else draft.offSurface = addresses;
    };
  }

  save(performance: SavedPerformance): void {
    performance.cue = this.list.number;
    performance.byHand = this.list.isByHand;
    Object.assign(performance.values, this.#show.live.capture(this.#offSurface() ?? []));
  }

  resume({ cue = 0, byHand = false }: Partial<SavedPerformance>): void {
    this.#resumeAt = cue > 0 ? { cue, byHand } : undefined;
  }

  /** The parameters that a metasurface blends but does not hold. Undefined until the patch has run. */
  #offSurface(): string[] | undefined {
    if (!this.#started) return undefined;
    // A surface whose cursor has just moved is about to take hold of all its parameters, so it is left out.
    const resting = [...this.#metasurfaces].filter(
      ([node, { cursor }]) => String(cursor) === String(this.cursorOf(node)),
    );
    return [...new Set(resting.flatMap(([, surface]) => surface.unheldAddresses()))].toSorted();
  }

  #nodesOf(...types: string[]): string[] {
    const { live, patch } = this.#show;
    return live.ids().filter((id) => types.includes(nodeOf(patch, id)?.type ?? ''));
  }
}
