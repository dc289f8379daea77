// The real scheduler over a GPU that only keeps a record, for everything that is not about pixels.
import { catalog } from '../../src/apps/catalog';
import { MINIMUM_LIMITS } from '../../src/core/compile/plan';
import { defineProcess, number, vector, colour, toggle, trigger, SCREEN } from '../../src/core/node';
import { Scheduler } from '../../src/core/runtime/scheduler';
import { Show } from '../../src/core/show/show';
import { startCode } from '../../src/features/code/runtime';
import { startCues } from '../../src/features/cues/runtime';
import { startTimeline } from '../../src/features/timeline/runtime';

export function patchOf(nodes, more = {}) {
  return { format: 'fieldwork', version: 3, nodes, ...more };
}

export class RecordingGpu {
  limits = MINIMUM_LIMITS;
  lost = false;
  generation = 0;
  /** Whether the driver has finished compiling. */
  compiled = true;
  /** A program that holds this text fails at that line. */
  refuses = undefined;
  programs = new Set();
  targets = new Set();
  created = 0;
  compiles = 0;
  draws = [];

  get stateTargets() {
    return new Set([...this.targets].filter(({ spec }) => spec.state));
  }

  resize() {}

  clear() {}

  show() {}

  picture() {
    return { upload: () => {}, dispose: () => {} };
  }

  program({ source }) {
    const uniforms = {};
    const program = {
      compiled: () => this.compiled,
      warm: () => {
        const line = source.split('\n').findIndex((text) => this.refuses && text.includes(this.refuses)) + 1;
        return line > 0 ? { line, message: 'no' } : undefined;
      },
      set: (name, value) => (uniforms[name] = value),
      draw: (target, _layer, _vertices, second) =>
        this.draws.push({ source, target, second, uniforms: { ...uniforms } }),
      dispose: () => this.programs.delete(program),
    };
    this.programs.add(program);
    this.created++;
    this.compiles++;
    return program;
  }

  target(spec) {
    const target = { spec, handle: this.created++, dispose: () => this.targets.delete(target) };
    this.targets.add(target);
    return target;
  }
}

/** An output that needs whatever value is wired to it. */
const meter = defineProcess({
  doc: 'Reads values.',
  shows: 'field',
  inputs: {
    number: number('A number.', { default: 0 }),
    vector: vector('A vector.', { default: [0, 0, 0] }),
    colour: colour('A colour.', { default: '#000' }),
    boolean: toggle('A boolean.', { default: false }),
    event: trigger('A trigger.'),
  },
  outputs: {},
  kernels: [{ writes: SCREEN, glsl: () => 'vec4(0.0)' }],
  create: () => ({ step: (inputs) => ({ ...inputs }) }),
});

const players = new WeakMap();
/** What plays the presets, cues and metasurfaces of a rig's show. */
export const playerOf = (show) => players.get(show);

export function rig(
  nodes,
  { extra = {}, devices = {}, sections = {}, store, gpu = new RecordingGpu(), exact = false, ...options } = {},
) {
  const everything = new Map([...catalog, ['test/meter', meter], ...Object.entries(extra)]);
  const show = new Show(everything, () => scheduler, store);
  const timeline = startTimeline({ show, exact });
  const cues = startCues({ show }, timeline.player);
  players.set(show, cues.player);
  const scheduler = new Scheduler({
    catalog: everything,
    gpu,
    devices: { show, ...startCode({ show, exact }).devices, ...cues.devices, ...timeline.devices, ...devices },
    liveControl: show,
    ...options,
  });
  let patch = patchOf(nodes, sections);
  const ready = () => {
    do scheduler.prepare();
    while (scheduler.busy && gpu.compiled);
  };
  const edit = (change) => {
    patch = structuredClone(patch);
    change(patch);
    show.update(patch);
    ready();
  };
  show.open(patch);
  ready();
  return {
    catalog: everything,
    gpu,
    scheduler,
    show,
    timeline: timeline.player,
    edit,
    set: (node, params) => edit((draft) => (draft.nodes[node].params = { ...draft.nodes[node].params, ...params })),
    fire: (node, input) => scheduler.instance(node).fire(input, 1),
    /** Runs frames, and returns what the meter read in the last step of each. The very first is at time 0. */
    run: (frames = 1, hertz = 60) =>
      Array.from({ length: frames }, () => {
        scheduler.frame(1 / hertz);
        return scheduler.instance('meter')?.results;
      }),
  };
}

/** A rig with `wire` on one of the meter's inputs. Its `run` returns that input's values. */
export function watch(nodes, wire, input = 'number', options = {}) {
  const running = rig({ ...nodes, meter: { type: 'test/meter', inputs: { [input]: wire } } }, options);
  if (running.scheduler.diagnostics.length > 0) throw new Error(JSON.stringify(running.scheduler.diagnostics));
  return { ...running, run: (frames, hertz) => running.run(frames, hertz).map((read) => read[input]) };
}
