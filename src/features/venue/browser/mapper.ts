// Has one plan draw several pictures: displays with all their surfaces, and plain screens. Each is drawn into
// textures within the frame, and shown on the canvas in turn afterwards.
import type { ExtraOutputs } from '../../../core/compile/compile';
import type { CheckedNode } from '../../../core/compile/plan';
import { viewerNode } from '../../../core/compile/viewer';
import type { ThreeGpu } from '../../../core/gpu/three-gpu';
import { defineProcess } from '../../../core/node/define';
import type { Definition, Catalog, Process, Size } from '../../../core/node/definition';
import { Memo } from '../../../core/node/memo';
import type { Program, ProgramSpec } from '../../../core/runtime/gpu';
import type { Scheduler } from '../../../core/runtime/scheduler';
import { type SurfaceLayer, layersOf } from '../geometry/layers';
import { shapesOf } from '../geometry/shape';
import { tableOf, type SurfaceTable } from '../geometry/surface-table';
import { screensOf, screenNamed, type NamedScreen } from '../screens';
import type { Venue } from '../venue';
import { MapDrawer } from './map-drawer';
import { OutputTextures } from './output-textures';
import { definePicture, passingScreen, type PictureResults, type PictureKind } from './picture-nodes';

/** `key` names a view from frame to frame. It is a word without dots or slashes. */
export type MappedView = { key: string; size: Size } & (
  | { screen: string; isNeeded?: boolean }
  /** `sizes` are those of all the venue's displays, since blends depend on the others. */
  | { venue: Venue; sizes: readonly Size[]; display: number }
);

interface Output extends PictureKind {
  view: string;
  screen: string;
  /** See `Layer.key`. */
  layerKey?: string;
}

interface Layout {
  table: SurfaceTable;
  /** By display. */
  layers: SurfaceLayer[][];
}

/** It stands in the graph for each view, to say which views the running plan was made for. */
const MARKER = defineProcess({ doc: '', inputs: {}, outputs: {} });

const ADDING: ProgramSpec = {
  drawing: { kind: 'fill', adds: true },
  bindings: [{ uniform: 'layer', type: 'sampler2D', node: '', source: 'picture', name: '' }],
  source: `precision highp float;
#ifdef VERTEX
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }
#else
uniform sampler2D layer;
out vec4 result;
void main() { result = texelFetch(layer, ivec2(gl_FragCoord.xy), 0); }
#endif`,
};

export class Mapper {
  /** The master level of the frame that is being drawn. */
  level = 1;
  readonly #scheduler: Scheduler;
  readonly #gpu: ThreeGpu;
  readonly #catalog: Catalog;
  readonly #drawer: MapDrawer;
  readonly #adding: Program;
  readonly #layouts = new WeakMap<Venue, Memo<Layout>>();
  /** By output, as JSON. A node keeps its textures from plan to plan only if its definition is the same. */
  #definitions = new Map<string, Definition>();
  readonly #textures = new Map<Process, OutputTextures>();
  #views = new Map<string, MappedView>();
  #structure = '[[],[]]';
  #generation: number;
  readonly #changes = new Memo();
  readonly #screens = new Memo<NamedScreen[]>();

  constructor(scheduler: Scheduler, gpu: ThreeGpu, catalog: Catalog) {
    this.#scheduler = scheduler;
    this.#gpu = gpu;
    this.#catalog = catalog;
    this.#generation = gpu.generation;
    this.#drawer = new MapDrawer(gpu);
    this.#adding = gpu.program(ADDING);
  }

  /** Whether the running plan draws views, rather than its own screen. */
  get isRunning(): boolean {
    return this.#scheduler.plan?.graph.has('/views') ?? false;
  }

  /** Says what the coming frames are to draw, and returns the size of canvas that this needs. */
  want(views: readonly MappedView[], showsCard = false): Size {
    this.#releaseUnused();
    // A plan that is on its way out goes on drawing its own views.
    const running = [...this.#views].filter(([key]) => this.#scheduler.plan?.graph.has(`/view-${key}`));
    this.#views = new Map([...running, ...views.map((view) => [view.key, view] as const)]);
    const outputs = views.flatMap((view) => this.#outputsOf(view, showsCard));
    const structure = JSON.stringify([views.map(({ key, size }) => [key, size]), outputs]);
    if (structure !== this.#structure) this.#compile(views, outputs);
    this.#structure = structure;
    // A paused patch has to follow too.
    if (this.#changes.differs([this.level, ...views.map((view) => ('venue' in view ? view.venue : view.isNeeded))]))
      this.#scheduler.refresh();
    const largest = (axis: 0 | 1): number => Math.max(1, ...views.map(({ size }) => size[axis]));
    return [largest(0), largest(1)];
  }

  /** Puts a view at the bottom left of the canvas, and returns its size, if the running plan has it. */
  show(key: string): Size | undefined {
    const { plan } = this.#scheduler;
    const size = plan?.graph.get(`/view-${key}`)?.values.size as Size | undefined;
    if (!plan || !size) return undefined;
    const [first, ...others] = plan.live.flatMap(
      (id) => (id.startsWith(`/${key}-`) && this.#texturesOf(id)?.target) || [],
    );
    if (first) this.#gpu.show(first);
    else this.#gpu.clear(undefined);
    for (const target of others) {
      this.#adding.set('layer', target);
      this.#adding.draw(undefined);
    }
    return size;
  }

  #texturesOf(id: string): OutputTextures | undefined {
    return this.#textures.get(this.#scheduler.runningInstance(id)?.process as Process);
  }

  #layoutOf({ venue, sizes }: Extract<MappedView, { venue: Venue }>): Layout {
    const { stage } = this.#scheduler.instanceContext;
    const memo = this.#layouts.get(venue) ?? new Memo<Layout>();
    this.#layouts.set(venue, memo);
    const { plan } = this.#scheduler;
    const screens = this.#screens.get([plan?.passes], () => (plan ? screensOf(plan, this.#catalog) : []));
    const screenOf = (name: string): string => (screenNamed(screens, name) ?? screens[0])?.node.id ?? '';
    return memo.get([stage, screens.map(({ name }) => name), ...sizes], () => {
      const shapes = shapesOf(venue, sizes, stage);
      return {
        table: tableOf(shapes, screenOf),
        layers: venue.displays.map((display) => layersOf(shapes.filter((shape) => shape.display === display))),
      };
    });
  }

  #outputsOf(view: MappedView, showsCard: boolean): Output[] {
    const { key, size } = view;
    if ('screen' in view) return [{ view: key, size, screen: view.screen }];
    const { table, layers } = this.#layoutOf(view);
    return (layers[view.display] ?? []).map(({ key: layerKey, screen, isInField, parts }) => {
      const isLifted = parts.some(({ shape, isOwn }) => isOwn && table.lifted.has(shape));
      return { view: key, size, screen, layerKey, layer: { isInField, isLifted, showsCard } };
    });
  }

  #compile(views: readonly MappedView[], outputs: readonly Output[]): void {
    const known = this.#definitions;
    this.#definitions = new Map();
    const definitions = outputs.map((output) => {
      const json = JSON.stringify(output);
      const definition = known.get(json) ?? definePicture(output, () => this.#start(output));
      this.#definitions.set(json, definition);
      return definition;
    });
    const extraOutputs: ExtraOutputs = (graph, flat) => {
      const screens = screensOf({ graph, flat }, this.#catalog);
      const marker = (id: string, values = {}): CheckedNode => ({
        ...viewerNode(MARKER, { node: '', output: '', kind: 'field' }, id),
        wires: new Map(),
        values,
      });
      const pictures = outputs.flatMap(({ view, screen }, index) => {
        const { node } = screenNamed(screens, screen) ?? screens[0] ?? {};
        const id = `/${view}-${index - outputs.findIndex((other) => other.view === view)}`;
        return node
          ? viewerNode(definitions[index] as Definition, { node: node.id, output: 'out', kind: 'field' }, id)
          : [];
      });
      return [
        marker('/views'),
        ...views.map(({ key, size }) => marker(`/view-${key}`, { size })),
        ...screens.map(({ node }) => passingScreen(node)),
        ...pictures,
      ];
    };
    this.#scheduler.setExtraOutputs('venue', views.length > 0 ? extraOutputs : undefined);
  }

  #start({ view: key, size, layerKey }: Output): Process<object, PictureResults> {
    const textures = new OutputTextures(this.#gpu, size);
    const process: Process<object, PictureResults> = {
      everyFrame: true,
      step: () => {
        const view = this.#views.get(key);
        const { level } = this;
        if (!view || 'screen' in view)
          return { level, gamma: 1, version: textures.version, isNeeded: view?.isNeeded ?? true };
        const { table, layers } = this.#layoutOf(view);
        // After a resize, the maps stay as they are until the plan for the new size runs.
        if (String(view.size) === String(size) || !textures.weights)
          textures.map(
            this.#drawer,
            table,
            layers[view.display]?.find((layer) => layer.key === layerKey),
          );
        return {
          level,
          gamma: view.venue.displays[view.display]?.gamma ?? 1,
          version: textures.version,
          isNeeded: true,
        };
      },
      supply: (name) => (name === 'weights' ? textures.weights : textures.target),
      feeds: { positions: { picture: () => textures.positions, notice: () => undefined, dispose: () => {} } },
      dispose: () => {
        textures.release();
        this.#textures.delete(process as Process);
      },
    };
    this.#textures.set(process as Process, textures);
    return process;
  }

  /** An output that has left the plan is kept for an undo, as any node is, but its textures are large. */
  #releaseUnused(): void {
    const isLost = this.#generation !== this.#gpu.generation;
    this.#generation = this.#gpu.generation;
    const running = new Set(
      this.#scheduler.plan?.live.flatMap((id) => (id.startsWith('/') ? this.#texturesOf(id) : [])),
    );
    for (const textures of this.#textures.values()) if (isLost || !running.has(textures)) textures.release();
  }
}
