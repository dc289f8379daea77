// Runs any node for Preview, by adding an output to the running plan that only the editor reads.
import { viewerOf } from '../../../core/compile/preview';
import type { Definition } from '../../../core/node/definition';
import { withRows } from '../../../core/node/flat';
import { hasPicturePreview } from '../../../core/node/values';
import { splitWire } from '../../../core/patch/schema';
import type { Scheduler } from '../../../core/runtime/scheduler';
import { Thumbnail } from '../../../editor/previews/thumbnail';

const PIXELS = 480 * 270;
const NAME = 'preview';

/** Returns the picture as it comes, and a function that ends the preview. */
export function previewNode(top: Scheduler, wire: string): { thumbnail: Thumbnail; stop(): void } {
  const { scheduler, scope } = top.locate(wire);
  const { stage } = scheduler.instanceContext;
  const size = withRows(stage, Math.sqrt((PIXELS * stage[1]) / stage[0]));
  const thumbnail = new Thumbnail(wire, 'field', size, 'byte');
  const create: Definition['create'] = () => ({ step: () => ({}), receive: (_, data) => thumbnail.show(data) });
  scheduler.setExtraOutputs(NAME, (graph, flat) => {
    const source = flat.sourceOf(wire.slice(scope.length)) ?? '';
    const { node, output } = splitWire(source);
    if (!hasPicturePreview(graph.get(node)?.definition.outputs[output]?.kind)) return [];
    const viewer = viewerOf({ graph }, source, { size, precision: 'byte' });
    return [
      { ...viewer, id: `/${NAME}`, identity: `/${NAME}`, definition: { ...viewer.definition, sink: true, create } },
    ];
  });
  return { thumbnail, stop: () => scheduler.setExtraOutputs(NAME, undefined) };
}
