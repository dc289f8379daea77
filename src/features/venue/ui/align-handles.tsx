// The corners of an Align node, as handles over the picture.
import type { VNode } from 'preact';
import { pinOf } from '../../../core/node/corner-pin';
import { readParam } from '../../../core/node/params';
import type { Port } from '../../../core/node/ports';
import type { Vector } from '../../../core/node/values';
import { nodeOf, type Pair } from '../../../core/patch/schema';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import { setParameter } from '../../../editor/inspector/set-parameter';
import type { Corners } from '../venue';
import { type HandleMove, CORNER_NAMES, Pad, Handle } from './pad';
import type { VenueParts } from './parts';
import './venue.css';

const INPUTS = ['bottomLeft', 'bottomRight', 'topRight', 'topLeft'];

export function AlignHandles({
  session,
  monitor,
  id,
}: Pick<VenueParts, 'session' | 'monitor'> & { id: string }): VNode | null {
  const patch = session.patch.value;
  const node = nodeOf(patch, id);
  const inputs = session.catalog.get(node?.type ?? '')?.inputs;
  const [width, height] = patch.stage ?? DEFAULT_STAGE;
  if (!node || !inputs) return null;
  const corners = INPUTS.map((input): Pair => {
    const isPlayed = node.inputs?.[input] !== undefined || session.show.live.differs(`${id}.${input}`);
    const running = monitor.live(id, 'inputs', input);
    const [x, y] = ((isPlayed && running) || readParam(inputs[input] as Port, node.params?.[input]).value) as Vector;
    return [x, y];
  }) as unknown as Corners;
  const move = (index: number, to: Pair, { gesture }: HandleMove): void => {
    if (pinOf(...(corners.with(index, to) as unknown as Corners)))
      setParameter(session, id, INPUTS[index] as string, [...to.map((part) => Number(part.toFixed(4))), 0], gesture);
  };
  return (
    <Pad
      label="Corners of Align"
      class="over-picture"
      bounds={[-1, -1, 1, 1]}
      step={[2 / width, 2 / height]}
      outlines={<polygon points={corners.join(' ')} />}
    >
      {corners.map(
        (corner, index) =>
          node.inputs?.[INPUTS[index] as string] === undefined && (
            <Handle
              key={index}
              name={`${CORNER_NAMES[index]} corner of Align`}
              at={corner}
              move={(to, how) => move(index, to, how)}
            />
          ),
      )}
    </Pad>
  );
}
