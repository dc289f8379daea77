// The panel under the picture: one node's inputs, or else the patch and a list of its nodes.
import type { ComponentChildren, VNode } from 'preact';
import { nameOf } from '../../core/node/names';
import type { Range } from '../../core/node/ports';
import { LIMITS } from '../../core/patch/limits';
import { nodeOf, nodesAt, subpatchOf, type Pair } from '../../core/patch/schema';
import { DEFAULT_STAGE, LOOP_SECONDS } from '../../core/patch/sections';
import { isInSubpatch } from '../../core/patch/subpatches';
import type { Board } from '../canvas/board';
import type { Commands } from '../commands';
import type { Monitor } from '../monitor';
import type { Nesting } from '../moves/nesting';
import { SeverityIcon } from '../panels/parts';
import type { Session } from '../session';
import { formatNumber } from '../words';
import type { InputRowParts } from './input-row';
import { NodePanel } from './node-panel';
import { SelectionButtons } from './selection-buttons';
import { Slider } from './slider';
import { TextBox } from './text-box';

const LOOP_RANGE: Range = { min: 0, max: LOOP_SECONDS.max, slider: [0, 30], unit: 's' };
const STAGE_SIDE_RANGE: Range = { min: 1, max: LIMITS.stageSide, integer: true, slider: [128, 3840], unit: 'px' };
const MAX_LISTED = 300;

interface ListProps {
  session: Session;
  monitor: Monitor;
  board: Board;
}

export function Inspector({ commands, board, ...rows }: InputRowParts & { board: Board; commands: Commands }): VNode {
  const { session, monitor, nesting } = rows;
  const list = { session, monitor, board };
  const selection = session.selection.value;
  const [id = ''] = selection;
  const node = selection.length === 1 ? nodeOf(session.patch.value, id) : undefined;
  return (
    <>
      {node ? (
        <NodePanel key={`${session.opened.value}/${id}`} {...rows} commands={commands} id={id} node={node} />
      ) : selection.length > 0 ? (
        <>
          <header>
            <h2 class="grow">{selection.length} nodes</h2>
            <SelectionButtons commands={commands} />
          </header>
          <div class="body">
            <NodeList {...list} ids={selection} />
          </div>
        </>
      ) : isInSubpatch(session.patch.value, session.scope.value) ? (
        <SubpatchPanel key={session.scope.value} {...list} nesting={nesting} />
      ) : session.scope.value ? (
        <HeldPatchPanel {...list} nesting={nesting} />
      ) : (
        <PatchPanel {...list} />
      )}
    </>
  );
}

function PatchPanel(list: ListProps): VNode {
  const { session } = list;
  const { stage = DEFAULT_STAGE, nodes, loop = 0, about = '' } = session.patch.value;
  const resize = (size: Pair): void => {
    if (String(size) !== String(stage)) session.edit((patch) => (patch.stage = size));
  };
  const notes = Object.entries(nodes).filter(([, { type }]) => session.catalog.get(type)?.annotation === 'note');
  const setLoop = (seconds: number): void =>
    session.edit((patch) => {
      if (seconds >= LOOP_SECONDS.min) patch.loop = seconds;
      else delete patch.loop;
    });
  const setAbout = (line: string, gesture: object): void =>
    session.edit((patch) => {
      if (line) patch.about = line;
      else delete patch.about;
    }, gesture);
  // A long graph opens zoomed out, where its note is too small to read.
  const [noteId, note] = (notes.length === 1 && notes[0]) || [];
  return (
    <>
      <header>
        <h2 class="grow">Patch</h2>
      </header>
      <div class="body">
        <p class="doc">
          Click a node to turn its knobs. Double-click the canvas to add one, and drag from a socket to wire it.
        </p>
        {note && <p class="doc note">{String(note.params?.text ?? '')}</p>}
        <PatchSetting name="Stage" doc="The size of the picture.">
          <Slider
            label="Stage width"
            prefix="w"
            value={stage[0]}
            range={STAGE_SIDE_RANGE}
            costly
            change={(width) => resize([width, stage[1]])}
          />
          <Slider
            label="Stage height"
            prefix="h"
            value={stage[1]}
            range={STAGE_SIDE_RANGE}
            costly
            change={(height) => resize([stage[0], height])}
          />
        </PatchSetting>
        <details class="more-settings">
          <summary>{loop > 0 ? `Loop (${formatNumber(loop)} s)` : 'Loop'} and About</summary>
          <PatchSetting
            name="Loop"
            doc="After this long, whatever moves is back where it began. At 0, it runs on for ever."
          >
            <Slider label="Length of the loop" value={loop} range={LOOP_RANGE} costly change={setLoop} />
          </PatchSetting>
          <PatchSetting name="About" doc="One line on what this is, for its tile in Patches.">
            <TextBox
              name="grow"
              label="About the patch"
              placeholder="What it is, in a line"
              value={about}
              change={setAbout}
            />
          </PatchSetting>
        </details>
        <h3>Nodes</h3>
        <NodeList {...list} ids={Object.keys(nodes).filter((id) => id !== noteId)} />
      </div>
    </>
  );
}

function PatchSetting({ name, doc, children }: { name: string; doc: string; children: ComponentChildren }): VNode {
  return (
    <div class="input setting">
      <span class="name" title={doc}>
        {name}
      </span>
      <div class="control">{children}</div>
    </div>
  );
}

function SubpatchPanel({ nesting, ...list }: ListProps & { nesting: Nesting }): VNode {
  const { session } = list;
  const patch = session.patch.value;
  const scope = session.scope.value;
  const id = scope.slice(0, -1);
  const { title = '', doc = '' } = subpatchOf(patch, nodeOf(patch, id)) ?? {};
  const setDoc = (text: string, gesture: object): void =>
    session.edit((draft) => Object.assign(subpatchOf(draft, nodeOf(draft, id)) ?? {}, { doc: text }), gesture);
  return (
    <>
      <header>
        <TextBox
          name="title grow"
          label="Title of the subpatch"
          placeholder="Subpatch"
          value={title}
          change={(text, gesture) => nesting.retitle(id, text, gesture)}
        />
        <button onClick={() => nesting.leave()}>Leave</button>
      </header>
      <div class="body">
        <p class="doc">
          Inlets and outlets are its ports. To make any parameter an input, press the mark beside its name.
        </p>
        <TextBox
          label="What it does"
          placeholder="What it does, for whoever adds it"
          value={doc}
          change={setDoc}
          multiline
        />
        <h3>Nodes</h3>
        <NodeList {...list} ids={Object.keys(nodesAt(patch, scope)).map((inner) => scope + inner)} />
      </div>
    </>
  );
}

function HeldPatchPanel({ nesting, ...list }: ListProps & { nesting: Nesting }): VNode {
  const patch = list.session.patch.value;
  const scope = list.session.scope.value;
  return (
    <>
      <header>
        <h2 class="grow">{nameOf(nodeOf(patch, scope.slice(0, -1)) ?? { type: scope })}</h2>
        <button onClick={() => nesting.leave()}>Leave</button>
      </header>
      <div class="body">
        <p class="doc">A whole patch inside this one. Edits show as it plays, and change only this copy.</p>
        <h3>Nodes</h3>
        <NodeList {...list} ids={Object.keys(nodesAt(patch, scope)).map((inner) => scope + inner)} />
      </div>
    </>
  );
}

/** Lists nodes in their order from left to right, with any that have a warning or an error first. */
function NodeList({ session, monitor, board, ids }: ListProps & { ids: readonly string[] }): VNode {
  const listed = ids
    .flatMap((id) => {
      const node = nodeOf(session.patch.value, id);
      const fault = monitor.notices.value.get(id)?.find(({ severity }) => severity !== 'info');
      return node ? { id, node, fault, left: node.at?.[0] ?? 0 } : [];
    })
    .toSorted((a, b) => Number(!a.fault) - Number(!b.fault) || a.left - b.left);
  const choose = (id: string): void => {
    session.select([id]);
    board.revealSelection();
  };
  return (
    <div class="nodes">
      {listed.slice(0, MAX_LISTED).map(({ id, node, fault }) => (
        <button key={id} title={fault?.message} onClick={() => choose(id)}>
          {fault && <SeverityIcon severity={fault.severity} />}
          <span class="grow">{nameOf(node)}</span>
        </button>
      ))}
      {listed.length > MAX_LISTED && <small>and {listed.length - MAX_LISTED} more</small>}
    </div>
  );
}
