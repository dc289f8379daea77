// The editor's parts, made once and handed to its panels.
import type { Projector } from '../features/venue/browser/projector';
import type { TwinView } from '../features/leds/twin-view';
import type { Catalog } from '../core/node/definition';
import type { Patch } from '../core/patch/schema';
import type { ExactRun } from '../features/record/browser/offline';
import type { Show } from '../core/show/show';
import { Adding } from './moves/adding';
import { Board } from './canvas/board';
import { Files } from './files';
import type { Desk } from '../features/leds/ui/state';
import type { Monitor } from './monitor';
import { Arranging } from './moves/arranging';
import { Nesting } from './moves/nesting';
import { Patching } from './moves/patching';
import type { Thumbnails } from './previews/thumbnails';
import type { Viewing } from './previews/viewing';
import { Recorder } from '../features/record/ui/recorder';
import type { Session } from './session';

/** A patch running apart from the open one, on a canvas of its own, with no device armed. */
export interface Sandbox {
  /** Of a patch with LEDs and no screen, this is their twin, once it runs. */
  readonly picture: HTMLCanvasElement;
  /** `media` is content by hash that the library does not hold. */
  open(patch: Patch, media?: ReadonlyMap<string, Blob>): void;
  /** Runs and draws one frame. False while the patch is still being compiled. */
  frame(seconds: number): boolean;
  dispose(): void;
}

/** What runs the patch, and is made before the editor is. */
export interface Engine {
  catalog: Catalog;
  /** The canvas on which the open patch draws. It can be read only within `monitor.afterFrame`. */
  picture: HTMLCanvasElement;
  session: Session;
  monitor: Monitor;
  desk: Desk;
  projector: Projector;
  show: Show;
  viewing: Viewing;
  thumbnails: Thumbnails;
  sandbox(): Sandbox;
  /** Opens a patch for an offline render. */
  exact(patch: Patch): Promise<ExactRun>;
  /** Loads what makes a twin. */
  makeTwin(): Promise<() => TwinView>;
}

export interface Workbench extends Engine {
  patching: Patching;
  adding: Adding;
  arranging: Arranging;
  nesting: Nesting;
  files: Files;
  board: Board;
  recorder: Recorder;
}

export function createWorkbench(engine: Engine): Workbench {
  const { session, catalog } = engine;
  const [patching, nesting] = [new Patching(session, catalog), new Nesting(session, catalog)];
  const board: Board = new Board({ ...engine, patching, nesting }, (event, loose) => adding.at(event, loose));
  const adding = new Adding(session, patching, board, catalog);
  const arranging = new Arranging(session, board, catalog);
  const recorder = new Recorder(engine);
  return { ...engine, recorder, patching, nesting, board, adding, arranging, files: new Files(session, catalog) };
}
