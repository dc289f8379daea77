// Makes the editor's parts, and lays out its panels with those of the app's features.
import '@fontsource-variable/inter';
import { effect } from '@preact/signals';
import './styles/base.css';
import './styles/layout.css';
import './styles/inspector.css';
import './styles/show.css';
import './styles/views.css';
import './styles/overlays.css';
import { render, type VNode } from 'preact';
import { Board } from './canvas/board';
import { SMALL_FONT } from './canvas/paint';
import { listenToClipboard } from './clipboard';
import { createCommands } from './commands';
import { ControlsView, controlsCommand, showsControls } from './controls/controls-view';
import { EditorFeatures, Slot, type Tab, type EditorFeature } from './feature';
import { droppedFiles } from './file-io';
import { Files, type FileReaders } from './files';
import { keepFocusNearby } from './focus';
import { helpCommand } from './help/help';
import type { Sandbox } from './help/sandbox';
import { Inspector } from './inspector/inspector';
import { listenToKeys, type Command } from './keys';
import type { Monitor } from './monitor';
import { Adding } from './moves/adding';
import { Arranging } from './moves/arranging';
import { Nesting } from './moves/nesting';
import { Patching } from './moves/patching';
import { showCanvasMenu } from './node-menu';
import { overlay, sheet, sayRefusal } from './overlays';
import { sideWidthPercent, Divider } from './panels/divider';
import { GraphBar } from './panels/graph-bar';
import { Menu } from './panels/menu';
import { Messages } from './panels/messages';
import { onDemand } from './panels/on-demand';
import { Palette } from './panels/palette';
import { Mount } from './panels/parts';
import { Sheet } from './panels/sheet';
import { listingCommands } from './panels/shortcuts';
import { Stage } from './panels/stage';
import { Tabs } from './panels/tabs';
import { TopBar } from './panels/top-bar';
import type { Thumbnails } from './previews/thumbnails';
import { Viewing } from './previews/viewing';
import type { Session } from './session';

const LargeView = onDemand(async () => (await import('./previews/large-view')).LargeView);
const PlanPanel = onDemand(async () => (await import('./previews/plan-panel')).PlanPanel);

interface Options {
  /** The canvas on which the open patch draws. It can be read only within `monitor.afterFrame`. */
  picture: HTMLCanvasElement;
  session: Session;
  monitor: Monitor;
  thumbnails: Thumbnails;
  sandbox(): Sandbox;
  fileReaders: FileReaders;
  /** Makes the app's features, which may open and export files. */
  features(files: Files): readonly EditorFeature[];
}

/** Returns the graph's canvas, for whatever is drawn over it. */
export async function showEditor(options: Options): Promise<Board> {
  const { picture, session, monitor, thumbnails, sandbox } = options;
  const { catalog } = session;
  // Cards are measured in this font.
  await document.fonts.load(SMALL_FONT).catch(() => {});

  const viewing = new Viewing();
  const patching = new Patching(session, catalog);
  const nesting = new Nesting(session, catalog);
  const board: Board = new Board({ session, monitor, thumbnails, viewing, patching, nesting }, (event, anchor) =>
    adding.at(event, anchor),
  );
  const adding = new Adding(session, patching, board, catalog);
  const arranging = new Arranging(session, board, catalog);
  const files: Files = new Files(session, patching, board, () => features, options.fileReaders);
  // Before the features are made, so that a command has its key ahead of any listener of theirs.
  listenToKeys(
    () => allCommands,
    board.canvas,
    () => viewing.large.peek(),
  );
  const features = options.features(files);

  const commands = {
    ...createCommands({ session, patching, adding, arranging, nesting, files, board, viewing }),
    controls: controlsCommand,
    help: helpCommand({ session, monitor, patching, board, sandbox }),
    ...listingCommands(() => allCommands),
  };
  const allCommands: Command[] = [...Object.values(commands), ...features.flatMap((feature) => feature.commands ?? [])];
  const tabs: Tab[] = [
    {
      name: 'Inspector',
      Panel: () => <Inspector {...{ session, monitor, patching, adding, nesting, files, board, commands }} />,
    },
    ...features.flatMap((feature) => feature.tabs ?? []),
    { name: 'Plan', usesSelection: true, Panel: () => <PlanPanel session={session} monitor={monitor} /> },
  ];

  keepFocusNearby();
  listenToClipboard({ session, patching, arranging, files, board });
  board.onMenu = (event) => showCanvasMenu(event, { board, session, adding }, commands);
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.types.includes('Files') || event.defaultPrevented) return;
    event.preventDefault();
    const target = board.dropTarget(event);
    droppedFiles(event.dataTransfer)
      .then((dropped) => files.drop(dropped, target))
      .catch(sayRefusal);
  });
  effect(() => void (document.title = `${session.patch.value.title || 'Untitled'} · Fieldwork`));
  effect(() => document.body.style.setProperty('--side', `${sideWidthPercent.value}%`));

  const stage = { picture, session, monitor, board, commands };
  const Large = (): VNode | null =>
    viewing.large.value ? <LargeView {...{ session, viewing, thumbnails, monitor }} /> : null;
  const Patcher = (): VNode => (
    <>
      <TopBar {...{ session, monitor, commands, allCommands }} />
      <main>
        <section class="board" aria-label="Graph">
          <Mount element={board.canvas} name="surface" />
          <GraphBar {...{ session, viewing, nesting, commands }} />
          <Large />
          <Messages session={session} exportCommand={commands.export} />
        </section>
        <Divider />
        <div class="side">
          <Stage {...stage} />
          <Tabs session={session} activeTab={viewing.tab} tabs={tabs} />
        </div>
      </main>
      <Slot name="foot" />
    </>
  );
  const Page = (): VNode => (showsControls.value ? <ControlsView {...stage} files={files} /> : <Patcher />);
  render(
    <EditorFeatures.Provider value={features}>
      <Page />
      <Overlays />
    </EditorFeatures.Provider>,
    document.body.appendChild(Object.assign(document.createElement('div'), { className: 'editor' })),
  );
  return board;
}

function Overlays(): VNode {
  const openOverlay = overlay.value;
  const openSheet = sheet.value;
  return (
    <>
      {openSheet && <Sheet key={openSheet} {...openSheet} />}
      {openOverlay?.kind === 'menu' && <Menu key={openOverlay} {...openOverlay} />}
      {openOverlay?.kind === 'palette' && <Palette key={openOverlay} {...openOverlay} />}
    </>
  );
}

export function showRefusal(message: string): void {
  render(
    <div class="refusal" role="alert">
      <h1>Fieldwork cannot run here</h1>
      <p>{message}</p>
    </div>,
    document.body,
  );
}
