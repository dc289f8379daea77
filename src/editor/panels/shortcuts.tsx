// Every command, as a palette to search and as a sheet to read.
import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { hintOf, type Command } from '../keys';
import { overlay, showSheet } from '../overlays';

const POINTER_GESTURES: readonly (readonly [string, string])[] = [
  ['Add a node', 'Double-click the canvas'],
  ['Put a node on a wire', 'Drop it there, or double-click the wire'],
  ['Wire', 'Drag from a socket'],
  ['Unwire', 'Drag the wire off its input'],
  ['Select several', 'Shift-click, or Shift-drag a box'],
  ['Scrub a number', 'Drag it on the node; Shift is fine'],
  ['Type a number', 'Double-click it on the node'],
  ['Move about', 'Drag the canvas, or two fingers'],
  ['Zoom', 'Wheel, or pinch'],
  ['Menu', 'Right-click, or press and hold'],
  ['Add a file', 'Drop it on the canvas'],
];

export function listingCommands(all: () => readonly Command[]): Record<'palette' | 'shortcuts', Command> {
  const common = { group: 'Help', menu: 'help' } as const;
  return {
    palette: {
      ...common,
      label: 'Search commands',
      keys: ['mod+p'],
      whileTyping: true,
      keyOnly: true,
      run: () => showCommands(all()),
    },
    shortcuts: { ...common, label: 'Shortcuts', keys: ['mod+/', 'mod+shift+/'], run: () => showShortcuts(all()) },
  };
}

function showCommands(commands: readonly Command[]): void {
  const choices = commands
    .filter(({ can, keyOnly }) => !keyOnly && (can?.() ?? true))
    .map((command) => ({
      title: command.label,
      group: command.group,
      hint: hintOf(command),
      run: () => command.run(),
    }));
  const groups = [...new Set(choices.map(({ group }) => group))];
  overlay.value = {
    kind: 'palette',
    at: [innerWidth / 2 - 160, innerHeight / 8],
    label: 'Search commands',
    prompt: 'Search commands',
    choices: computed(() => choices.toSorted((a, b) => groups.indexOf(a.group) - groups.indexOf(b.group))),
  };
}

function showShortcuts(commands: readonly Command[]): void {
  const keyed = commands.filter(({ keys }) => keys?.length);
  const groups = [...new Set(keyed.map(({ group }) => group))].map(
    (name) =>
      [name, keyed.filter(({ group }) => group === name).map((each) => [each.label, hintOf(each)] as const)] as const,
  );
  const Content = (): VNode => (
    <div class="body" tabIndex={0}>
      {[['By hand', POINTER_GESTURES] as const, ...groups].map(([name, rows]) => (
        <section key={name}>
          <h3>{name}</h3>
          <dl>
            {rows.map(([what, how]) => (
              <div key={what}>
                <dt>{what}</dt>
                <dd>{name === 'By hand' ? how : <kbd>{how}</kbd>}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  );
  showSheet({ title: 'Shortcuts', name: 'shortcuts', Content });
}
