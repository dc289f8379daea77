// "Ask the controller": sets an LED output and its layout from a WLED's own set-up, and says what to look out for.
import type { VNode } from 'preact';
import { counted } from '../../../core/node/names';
import { valuesOf } from '../../../core/node/params';
import { setParam } from '../../../core/patch/edits';
import { nodeOf, scopeOf, splitWire } from '../../../core/patch/schema';
import { definitionOf } from '../../../editor/moves/wires';
import { showSheet, withProgressToast } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { labelOf } from '../../../editor/words';
import { askWled } from '../browser/queries';
import { isNetworked, webServerOf } from '../destination';
import { adviceFor, type Advice } from '../wled-advice';
import type { LedUiState } from './state';

export async function askController(
  session: Session,
  state: LedUiState,
  id: string,
  protocol: string,
  address: string,
): Promise<void> {
  if (!isNetworked(protocol)) return;
  const { host, port } = webServerOf(address, protocol);
  const opened = session.opened.value;
  const setup = await withProgressToast(`Asking ${host}…`, askWled(host, port));
  const patch = session.patch.value;
  if (opened !== session.opened.value || !nodeOf(patch, id)) return;
  const advice = adviceFor(setup, protocol);
  const layout = scopeOf(id) + splitWire(nodeOf(patch, id)?.inputs?.layout ?? '').node;
  const layoutParams = layoutParamsFor(advice, Object.keys(definitionOf(patch, session.catalog, layout)?.inputs ?? {}));
  const changes = Object.entries({ [id]: advice.output, [layout]: layoutParams ?? {} }).flatMap(([node, wanted]) => {
    const stored = nodeOf(patch, node);
    const definition = definitionOf(patch, session.catalog, node);
    if (!stored || !definition) return [];
    const values = valuesOf(stored, definition);
    return Object.entries(wanted).flatMap(([param, value]) => {
      const description = `${labelOf(param, definition.inputs[param])} to ${formatValue(value)}`;
      return values[param] === value ? [] : { node, param, value, description };
    });
  });
  if (changes.length > 0)
    session.edit((draft) => changes.forEach(({ node, param, value }) => setParam(draft, node, param, value)));

  const { name, ver } = setup.info;
  const { count, matrix } = advice;
  const layoutCount = state.outputOf(id)?.layout.count;
  const cautions = [
    ...(!layoutParams && layoutCount !== count
      ? [`The layout here has ${counted(layoutCount ?? 0, 'LED')}. Give it ${count}.`]
      : []),
    ...advice.cautions,
  ];
  const wasApplied = session.patch.value !== patch;
  const Content = (): VNode => (
    <section>
      <p>
        It runs WLED {ver}, with {counted(count, 'LED')}
        {matrix && ` as a matrix of ${matrix.columns} × ${matrix.rows}`}.{' '}
        {changes.length === 0
          ? 'Nothing had to be changed here.'
          : `${wasApplied ? 'That has set' : 'Here, set'} ${changes.map(({ description }) => description).join(', ')}.`}
      </p>
      {cautions.length > 0 && <h3>On the controller</h3>}
      <ul>
        {cautions.map((caution) => (
          <li key={caution}>{caution}</li>
        ))}
      </ul>
    </section>
  );
  showSheet({ title: name || host, name: 'controller', Content });
}

/** The parameters that size a layout node like the controller's LEDs. Undefined if its `inputs` cannot do that. */
function layoutParamsFor({ matrix, count }: Advice, inputs: readonly string[]): object | undefined {
  if (matrix && Object.keys(matrix).every((name) => inputs.includes(name))) return matrix;
  return inputs.includes('count') ? { count } : undefined;
}

function formatValue(value: unknown): string {
  return typeof value === 'boolean' ? (value ? 'on' : 'off') : String(value);
}
