// Puts the editor on the page, and lays out its panels.
import '@fontsource-variable/inter';
import './styles/base.css';
import './styles/layout.css';
import './styles/inspector.css';
import '../features/leds/ui/leds.css';
import './styles/show.css';
import './styles/views.css';
import './styles/overlays.css';
import '../features/midi/ui/midi.css';
import '../features/record/ui/record.css';
import { effect } from '@preact/signals';
import { render, type VNode } from 'preact';
import type { MidiHub } from '../features/midi/browser/hub';
import type { OscHub } from '../features/osc/browser/hub';
import { SMALL_FONT } from './canvas/paint';
import { dropFiles } from '../features/code/ui/dropping';
import { createCommands } from './commands';
import { ControlsView, controlsCommands, showsControls } from './controls/controls-view';
import { keepFocusNearby } from './focus';
import { helpCommands } from './help/help';
import { Inspector } from './inspector/inspector';
import { NUMBER_KEY, clickTypes } from './inspector/slider';
import { listenToClipboard, listenToCueKeys, listenToKeys, type Command } from './keys';
import { libraryCommands } from '../features/library/ui/commands';
import { LearnButton } from '../features/midi/ui/learn-button';
import { markWaiting } from '../features/midi/ui/picking';
import { showCanvasMenu } from './node-menu';
import { overlay, sheet } from './overlays';
import { Divider, sideShare } from './panels/divider';
import { GraphBar } from './panels/graph-bar';
import { Menu } from './panels/menu';
import { Messages } from './panels/messages';
import { onDemand } from './panels/on-demand';
import { Palette } from './panels/palette';
import { Mount } from './panels/parts';
import { Sheet } from './panels/sheet';
import { showCommands, showShortcuts } from './panels/shortcuts';
import { Stage } from './panels/stage';
import { Tabs } from './panels/tabs';
import { TopBar } from './panels/top-bar';
import { ShowControls } from './panels/show-controls';
import { createWorkbench, type Engine, type Workbench } from './workbench';

const CuePanel = onDemand(async () => (await import('../features/cues/ui/cue-panel')).CuePanel);
const LargeView = onDemand(async () => (await import('./previews/large-view')).LargeView);
const MidiPanel = onDemand(async () => (await import('../features/midi/ui/midi-panel')).MidiPanel);
const OscPanel = onDemand(async () => (await import('../features/osc/ui/osc-panel')).OscPanel);
const OutputPanel = onDemand(async () => (await import('../features/venue/ui/output-panel')).OutputPanel);
const PlanPanel = onDemand(async () => (await import('./previews/plan-panel')).PlanPanel);
const RecordPanel = onDemand(async () => (await import('../features/record/ui/record-panel')).RecordPanel);
const PresetPanel = onDemand(async () => (await import('../features/cues/ui/preset-panel')).PresetPanel);

export async function showEditor(engine: Engine, { midi, osc }: { midi: MidiHub; osc: OscHub }): Promise<Workbench> {
  // Cards are measured in this font.
  await document.fonts.load(SMALL_FONT).catch(() => {});
  const bench = createWorkbench(engine);
  const { session, monitor, show, board, viewing } = bench;
  const listed = (): Command[] => Object.values(commands);
  const commands = {
    ...createCommands(bench),
    ...libraryCommands(bench),
    ...controlsCommands(bench),
    ...helpCommands(bench),
    ...bench.recorder.commands,
    palette: {
      label: 'Search commands',
      group: 'Help',
      keys: ['mod+p'],
      whileTyping: true,
      keyOnly: true,
      run: (): void => showCommands(listed()),
    },
    shortcuts: {
      label: 'Shortcuts',
      group: 'Help',
      keys: ['mod+/', 'mod+shift+/'],
      run: (): void => showShortcuts(listed()),
    },
  };
  const midiProps = { hub: midi, console: show, session, monitor };

  listenToKeys(listed(), board.canvas, () => viewing.large.peek());
  listenToCueKeys(show);
  effect(() => {
    const hasNumberKeys = Object.values(session.patch.value.cues ?? {}).some(({ key = '' }) => NUMBER_KEY.test(key));
    clickTypes.value = !(session.locked.value && hasNumberKeys);
  });
  monitor.now.subscribe(() => markWaiting(midi.router.waiting()));
  keepFocusNearby();
  listenToClipboard(bench);
  board.onMenu = (event) => showCanvasMenu(event, bench, commands);
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => {
    const dropped = Array.from(event.dataTransfer?.files ?? []);
    if (dropped.length > 0) event.preventDefault();
    void dropFiles(bench, dropped, board.landing(event));
  });
  effect(() => void (document.title = `${session.patch.value.title || 'Untitled'} · Fieldwork`));
  effect(() => document.body.style.setProperty('--side', `${sideShare.value}%`));

  const Large = (): VNode | null => (viewing.large.value ? <LargeView bench={bench} /> : null);
  const Patcher = (): VNode => (
    <>
      <TopBar bench={bench} commands={commands}>
        <ShowControls inspecting={bench} />
        <LearnButton {...midiProps} />
      </TopBar>
      <main>
        <section class="board" aria-label="Graph">
          <Mount element={board.canvas} name="surface" />
          <GraphBar bench={bench} commands={commands} />
          <Large />
          <Messages session={session} rescue={commands.export} />
        </section>
        <Divider />
        <div class="side">
          <Stage picture={bench.picture} inspecting={bench} commands={commands} />
          <Tabs session={session} shown={viewing.tab}>
            {{
              Inspector: () => <Inspector inspecting={bench} commands={commands} />,
              Presets: () => <PresetPanel inspecting={bench} />,
              Cues: () => <CuePanel inspecting={bench} commands={commands} />,
              MIDI: () => <MidiPanel {...midiProps} />,
              OSC: () => <OscPanel hub={osc} monitor={monitor} />,
              Output: () => (
                <OutputPanel bench={bench}>
                  <RecordPanel bench={bench} commands={commands} />
                </OutputPanel>
              ),
              Plan: () => <PlanPanel bench={bench} />,
            }}
          </Tabs>
        </div>
      </main>
    </>
  );
  const Page = (): VNode => (showsControls.value ? <ControlsView bench={bench} commands={commands} /> : <Patcher />);
  render(
    <>
      <Page />
      <Overlays />
    </>,
    document.body.appendChild(Object.assign(document.createElement('div'), { className: 'editor' })),
  );
  return bench;
}

function Overlays(): VNode {
  const [floating, large] = [overlay.value, sheet.value];
  return (
    <>
      {large && <Sheet key={large} {...large} />}
      {floating?.kind === 'menu' && <Menu key={floating} {...floating} />}
      {floating?.kind === 'palette' && <Palette key={floating} {...floating} />}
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
