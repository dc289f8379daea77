// What the user can ask for by name, from a button, a menu, the palette or a key.
import type { Pair } from '../core/patch/schema';
import { writePatch } from '../core/patch/write';
import type { Board } from './canvas/board';
import type { Files } from './files';
import type { Command } from './keys';
import type { Adding } from './moves/adding';
import type { Arranging } from './moves/arranging';
import type { Nesting } from './moves/nesting';
import type { Patching } from './moves/patching';
import { sayRefusal, sayFailure } from './overlays';
import type { Viewing } from './previews/viewing';
import type { Session } from './session';
import { patchToExport } from './session/outgoing';

type UngroupedCommand = Omit<Command, 'group'>;

/** The editor's own commands, by name. */
export type Commands = ReturnType<typeof createCommands> & Record<'help' | 'controls' | 'shortcuts', Command>;

interface Parts {
  session: Session;
  patching: Patching;
  adding: Adding;
  arranging: Arranging;
  nesting: Nesting;
  files: Files;
  board: Board;
  viewing: Viewing;
}

const DIRECTIONS: Record<string, Pair> = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

function group<Name extends string>(name: string, entries: Record<Name, UngroupedCommand>): Record<Name, Command> {
  const commands = Object.entries<UngroupedCommand>(entries).map(([key, entry]) => [key, { ...entry, group: name }]);
  return Object.fromEntries(commands);
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- Its keys are the names of the commands.
export function createCommands({ session, patching, adding, arranging, nesting, files, board, viewing }: Parts) {
  const { master } = session.show;
  const needsSelected = (count: number): Pick<Command, 'can'> => ({
    can: () => session.selection.value.length >= count,
  });
  const forOneNode = (run: (id: string) => void): Pick<Command, 'can' | 'run'> => ({
    can: () => session.selection.value.length === 1,
    run: () => run(session.selection.value[0] ?? ''),
  });
  const forSubpatch = (run: (id: string) => void): Pick<Command, 'can' | 'run'> => ({
    ...forOneNode(run),
    can: () => nesting.selected !== undefined,
  });
  const deselect = (): void => {
    board.cancel();
    if (viewing.large.value) viewing.toggleLarge();
    else if (session.selection.value.length === 0 && session.scope.value) nesting.leave();
    else session.select([]);
  };
  const inspect = (id: string): void => {
    if (nesting.selected) return nesting.enter(id);
    viewing.tab.value = 'Inspector';
    setTimeout(() => document.querySelector<HTMLElement>('.inspector .body :is(button, [tabindex="0"])')?.focus());
  };
  const arrows = (
    keys: string,
    run: (direction: Pair) => void,
  ): Pick<Command, 'keys' | 'run' | 'onGraph' | 'keyOnly'> => ({
    keys: Object.keys(DIRECTIONS).map((direction) => `${keys}arrow${direction}`),
    onGraph: true,
    keyOnly: true,
    run: (key = '') => run(DIRECTIONS[key.replace(/.*arrow/, '')] ?? [1, 0]),
  });
  const withFramedNodes = (run: () => void): Pick<Command, 'can' | 'run'> => ({
    ...needsSelected(1),
    run: () => {
      arranging.selectFramed();
      run();
    },
  });
  const copy = (): void => void navigator.clipboard?.writeText(writePatch(patching.copy(), session.format));

  return {
    ...group('Patch', {
      undo: { label: 'Undo', keys: ['mod+z'], run: () => session.undo() },
      redo: { label: 'Redo', keys: ['mod+shift+z', 'mod+y'], run: () => session.redo() },
      open: { label: 'Open file…', menu: 'files', keys: ['mod+o'], whileTyping: true, run: () => files.choose() },
      export: {
        label: 'Export file',
        menu: 'files',
        keys: ['mod+s'],
        whileTyping: true,
        run: () => void files.export(patchToExport(session)).catch(sayRefusal),
      },
    }),
    ...group('Nodes', {
      add: { label: 'Add node', keys: ['mod+k'], whileTyping: true, run: () => adding.at() },
      addAfter: { label: 'Add a node after it', keys: ['mod+j'], ...forOneNode((id) => adding.after(id)) },
      replace: { label: 'Replace', keys: ['mod+i'], ...forOneNode((id) => adding.instead(id)) },
      bypass: { label: 'Bypass', keys: ['mod+e'], ...needsSelected(1), run: () => patching.toggleBypass() },
      reset: { label: 'Reset its values', ...needsSelected(1), run: () => patching.resetValues() },
      duplicate: {
        label: 'Duplicate',
        keys: ['mod+d'],
        ...withFramedNodes(() => patching.duplicate(arranging.placeForCopy())),
      },
      copy: { label: 'Copy', keys: ['mod+c'], native: true, ...withFramedNodes(copy) },
      paste: { label: 'Paste', keys: ['mod+v'], native: true, run: () => void files.paste() },
      remove: {
        label: 'Delete',
        keys: ['delete', 'backspace'],
        onGraph: true,
        ...needsSelected(1),
        run: () => patching.remove(),
      },
      heal: {
        label: 'Delete and heal',
        keys: ['shift+delete', 'shift+backspace'],
        onGraph: true,
        ...needsSelected(1),
        run: () => patching.removeAndHeal(),
      },
    }),
    ...group('Subpatches', {
      collapse: { label: 'Collapse into a subpatch', keys: ['mod+g'], ...withFramedNodes(() => nesting.collapse()) },
      unpack: { label: 'Unpack the subpatch', keys: ['mod+shift+g'], ...forSubpatch((id) => nesting.unpack(id)) },
      enter: { label: 'Enter the subpatch', ...forSubpatch((id) => nesting.enter(id)) },
      leave: { label: 'Leave the subpatch', can: () => session.scope.value !== '', run: () => nesting.leave() },
      unique: { label: 'Give it a copy of its own', ...forSubpatch((id) => nesting.makeUnique(id)) },
      saveToLibrary: {
        label: 'Save the subpatch to the library',
        ...forSubpatch((id) => void nesting.saveToLibrary(id).catch(sayFailure)),
      },
    }),
    ...group('Selecting', {
      selectAll: { label: 'Select all', keys: ['mod+a'], run: () => patching.selectAll() },
      deselect: { label: 'Select nothing, or leave', keys: ['escape'], keyOnly: true, run: deselect },
      step: {
        label: 'Select the next node',
        ...arrows('mod+', (direction) => arranging.selectNeighbour(direction, false)),
      },
      extend: {
        label: 'Select that one too',
        ...arrows('mod+shift+', (direction) => arranging.selectNeighbour(direction, true)),
      },
      inspect: {
        label: 'Go to its inputs, or enter it',
        keys: ['enter'],
        onGraph: true,
        keyOnly: true,
        ...forOneNode(inspect),
      },
    }),
    ...group('Arranging', {
      tidy: { label: 'Tidy', keys: ['mod+l'], run: () => void arranging.tidy() },
      column: { label: 'Align in a column', ...needsSelected(2), run: () => arranging.align(0) },
      row: { label: 'Align in a row', ...needsSelected(2), run: () => arranging.align(1) },
      spread: { label: 'Space evenly', ...needsSelected(3), run: () => arranging.spread() },
      frame: {
        label: 'Put a frame round it',
        keys: ['mod+shift+f'],
        ...needsSelected(1),
        run: () => arranging.frame(),
      },
      nudge: { label: 'Nudge', ...needsSelected(1), ...arrows('shift+', (direction) => arranging.nudge(direction)) },
    }),
    ...group('View', {
      fit: { label: 'Show the whole graph', keys: ['home'], onGraph: true, run: () => board.fit() },
      fitSelection: {
        label: 'Show the selection',
        keys: ['shift+home'],
        onGraph: true,
        ...needsSelected(1),
        run: () => board.fit(session.selection.value),
      },
      zoomIn: { label: 'Zoom in', keys: ['mod+=', 'mod+shift++', 'mod++'], onGraph: true, run: () => board.zoom(1.25) },
      zoomOut: { label: 'Zoom out', keys: ['mod+-'], onGraph: true, run: () => board.zoom(0.8) },
      large: { label: 'View it large', keys: ['f2'], run: () => viewing.toggleLarge() },
      previews: { label: 'Show or hide previews', run: () => viewing.togglePreviews() },
      plan: { label: 'Show or hide the plan', keys: ['mod+shift+l'], run: () => viewing.togglePlan() },
    }),
    ...group('Show', {
      blackout: { label: 'Blackout', keys: ['mod+b'], urgent: true, once: true, run: () => master.toggle('blackout') },
      freeze: { label: 'Freeze', keys: ['mod+.'], urgent: true, once: true, run: () => master.toggle('frozen') },

      lock: { label: 'Turn show mode on or off', run: () => session.lock(!session.locked.value) },
    }),
  };
}
