// Lists the compiled passes: the nodes fused into each, why it is separate, how long it takes, and its GLSL.
import { ChevronDown, ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { REASONS, type Pass } from '../../core/compile/plan';
import { nameOf } from '../../core/node/names';
import { nodeOf, type Patch } from '../../core/patch/schema';
import type { Monitor } from '../monitor';
import type { Session } from '../session';
import { passColour } from '../theme';

const MAX_LISTED = 200;
const SCHEDULE_LABELS: Record<Pass['schedule'], string> = {
  step: 'every step',
  commit: 'at the end of every step',
  frame: 'every frame',
};

export function PlanPanel({ session, monitor }: { session: Session; monitor: Monitor }): VNode {
  const [open, setOpen] = useState<number>();
  useEffect(() => monitor.timePasses(), [monitor]);
  const passes = monitor.passes.value;
  const patch = session.patch.value;
  const times = passes.map((pass) => monitor.millisecondsOf(pass));
  const total = times.reduce<number>((sum, time) => sum + (time ?? 0), 0);
  const selected = (pass: Pass): boolean =>
    session.selection.value.some((id) => pass.nodes.some((node) => `${node}/`.startsWith(`${id}/`)));
  return (
    <div class="body score plan">
      <p class="doc">
        {passes.length === 0
          ? 'Nothing reaches an output, so nothing is drawn.'
          : `Nodes of one colour have fused into one pass. Together the passes take ${formatMilliseconds(total)}.`}
      </p>
      {passes.slice(0, MAX_LISTED).map((pass, index) => (
        <div key={index}>
          <button
            class="quiet pass"
            aria-expanded={open === index}
            aria-current={selected(pass)}
            style={{ '--tint': passColour(index), '--share': (times[index] ?? 0) / (total || 1) }}
            onClick={() => setOpen(open === index ? undefined : index)}
          >
            <b>{index + 1}</b>
            <span class="grow">
              {nodeName(patch, (pass.drawing.kind === 'fill' && pass.drawing.adds && pass.nodes.at(-2)) || pass.node)}{' '}
              <small>{REASONS[pass.reason]}</small>
            </span>
            <small>{times[index] === undefined ? '–' : formatMilliseconds(times[index])}</small>
            {open === index ? <ChevronDown size={13} /> : <ChevronRight size={13} />}
          </button>
          {open === index && (
            <div class="details">
              <p>
                It {REASONS[pass.reason]}, {SCHEDULE_LABELS[pass.schedule]}. It holds{' '}
                {pass.nodes.map((id) => nodeName(patch, id)).join(', ')}.
              </p>
              <pre tabIndex={0} role="group" aria-label="Its GLSL">
                {pass.source}
              </pre>
            </div>
          )}
        </div>
      ))}
      {passes.length > MAX_LISTED && <small>and {passes.length - MAX_LISTED} more</small>}
    </div>
  );
}

function nodeName(patch: Patch, id: string): string {
  const node = nodeOf(patch, id);
  return node ? nameOf(node) : id;
}

function formatMilliseconds(milliseconds: number): string {
  return `${milliseconds.toFixed(milliseconds < 1 ? 2 : 1)} ms`;
}
