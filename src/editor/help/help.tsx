// Help for a node: its header in words, and an example that runs and can be pasted in.
import { computed } from '@preact/signals';
import { ClipboardPaste } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState, useContext } from 'preact/hooks';
import type { Definition } from '../../core/node/definition';
import './help.css';
import { titleOf, nameOf } from '../../core/node/names';
import { STEP_SECONDS } from '../../core/node/values';
import { Refusal } from '../../core/patch/refusal';
import { nodeOf, type PatchNode } from '../../core/patch/schema';
import type { Board } from '../canvas/board';
import { EditorFeatures } from '../feature';
import type { Command } from '../keys';
import type { Monitor } from '../monitor';
import { choiceOf, offersFor } from '../moves/offers';
import type { Patching } from '../moves/patching';
import { closeSheet, overlay, say, showSheet } from '../overlays';
import { onDemand } from '../panels/on-demand';
import { Mount } from '../panels/parts';
import type { Session } from '../session';
import type { Example } from './load';
import { pasteExampleEdit } from './paste';
import type { Sandbox } from './sandbox';

const loadExample: typeof import('./load').loadExample = async (...args) =>
  (await import('./load')).loadExample(...args);
const Diagram = onDemand(async () => (await import('./diagram')).Diagram);
const Ports = onDemand(async () => (await import('./ports')).Ports);

/** A slow machine runs the example slowly, rather than catching up at the open patch's cost. */
const MAX_FRAME_SECONDS = 2 * STEP_SECONDS;

interface HelpParts {
  session: Session;
  monitor: Monitor;
  patching: Patching;
  board: Board;
  sandbox(): Sandbox;
}

export function helpCommand(parts: HelpParts): Command {
  const run = (): void => {
    const [id = '', ...others] = parts.session.selection.value;
    const node = nodeOf(parts.session.patch.value, id);
    if (node && others.length === 0) showHelp(parts, node);
    else showIndex(parts);
  };
  return { label: 'Help for a node', group: 'Help', keys: ['f1'], whileTyping: true, run };
}

function showIndex(parts: HelpParts): void {
  // With a scope, inlets and outlets are listed too.
  const offers = offersFor({
    catalog: parts.session.catalog,
    patch: parts.session.patch.value,
    scope: '/',
    libraryPatches: [],
  });
  overlay.value = {
    kind: 'palette',
    at: [innerWidth / 2 - 160, innerHeight / 8],
    label: 'Search help',
    prompt: 'Help for which node?',
    choices: computed(() => offers.map((offer) => choiceOf(offer, ({ node }) => showHelp(parts, node)))),
  };
}

function showHelp(parts: HelpParts, node: PatchNode): void {
  const header = parts.patching.definitionFor(node);
  if (!header) return say('warning', 'This Fieldwork does not know that node, so it has no help for it.');
  showSheet({
    title: header.isSubpatch ? nameOf(node) : titleOf(node.type),
    name: 'help',
    Content: () => <Help parts={parts} node={node} header={header} />,
  });
}

function Help({ parts, node, header }: { parts: HelpParts; node: PatchNode; header: Definition }): VNode {
  const { session, board } = parts;
  const { catalog } = session;
  const features = useContext(EditorFeatures);
  const [example, setExample] = useState<Example>();
  const [picture, setPicture] = useState<HTMLCanvasElement>();
  const [fault, setFault] = useState<string>();
  const showRefusal = (error: unknown): void => {
    if (!(error instanceof Refusal)) throw error;
    setFault(error.message);
  };
  useEffect(() => void loadExample(node, session.patch.peek(), catalog).then(setExample, showRefusal), []);
  useEffect(() => {
    try {
      return example && runExample(parts, example, setPicture);
    } catch (error) {
      return showRefusal(error);
    }
  }, [example]);

  const paste = ({ patch, assets }: Example): void => {
    closeSheet();
    for (const [hash, content] of assets) session.library.saveAsset(hash, content);
    const into = { patch: session.patch.value, scope: session.scope.value, cards: board.cards.value, catalog };
    session.editAndSelect(pasteExampleEdit(patch, into, features));
    board.fit();
  };
  const locked = session.locked.value;
  return (
    <div class="body">
      <div class="about">
        <p class="lead">{header.doc || 'A subpatch. Its inlets and outlets are its inputs and outputs.'}</p>
        <div class="example">
          <div class="running">{picture && <Mount key={picture} element={picture} name="view" />}</div>
          <div>
            <h3>Example</h3>
            <p>
              {fault ?? (example && (example.says ?? 'What it makes, when it is wired as the outlined node below is.'))}
            </p>
            <button class="go" disabled={!example || locked} onClick={() => example && paste(example)}>
              <ClipboardPaste size={15} /> Paste it in
            </button>
            {locked && <small>The patch is locked while Show mode is on.</small>}
          </div>
        </div>
        {example && <Diagram patch={example.patch} type={node.type} catalog={catalog} />}
      </div>
      <Ports header={header} />
    </div>
  );
}

/** Runs the example in a sandbox. Returns a function that stops it. */
function runExample(
  { sandbox: createSandbox, monitor }: HelpParts,
  { patch, assets }: Example,
  onDrawn: (picture: HTMLCanvasElement) => void,
): () => void {
  const sandbox = createSandbox();
  sandbox.open(patch, assets);
  let last = performance.now();
  const stop = monitor.afterFrame(() => {
    const now = performance.now();
    if (!document.hidden && sandbox.frame(Math.min(MAX_FRAME_SECONDS, (now - last) / 1000))) onDrawn(sandbox.picture);
    last = now;
  });
  return () => {
    stop();
    sandbox.dispose();
  };
}
