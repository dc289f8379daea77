// Every mapping of the patch, one a line, with where its target stands.
import { useSignal } from '@preact/signals';
import { ChevronDown, ChevronRight, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { IconButton } from '../../../editor/panels/parts';
import type { Mapping } from '../sections';
import { removeMapping } from './edits';
import { MappingForm } from './mapping-form';
import type { MidiProps } from './props';
import { controlName, sourceName } from './words';

const ORDER = new Intl.Collator(undefined, { numeric: true });

export function MappingList(props: MidiProps): VNode {
  const { controls, session } = props;
  const opened = useSignal<string | undefined>(undefined);
  // By target, so that a line stays where it is while its control is edited.
  const mappings = Object.entries(session.patch.value.mappings ?? {}).toSorted(
    ([a, one], [b, other]) => ORDER.compare(one.target, other.target) || ORDER.compare(a, b),
  );
  if (mappings.length === 0)
    return <p class="empty">Nothing is mapped. Press Learn in the top bar, click a parameter, and move a control.</p>;
  return (
    <ul aria-label="Mappings">
      {mappings.map(([id, mapping]) => {
        const open = opened.value === id;
        const label = controls.knob(mapping.target)?.label ?? mapping.target;
        const remove = { label: `Unmap ${label}`, run: () => session.edit((patch) => removeMapping(patch, id)) };
        return (
          <li key={id}>
            <div class="mapping">
              <button
                class="quiet"
                aria-expanded={open}
                title={sourceName(mapping)}
                onClick={() => (opened.value = open ? undefined : id)}
              >
                {open ? <ChevronDown size={13} /> : <ChevronRight size={13} />}
                <span class="grow">{label}</span>
                <small>{controlName(mapping)}</small>
                <TargetStatus {...props} id={id} mapping={mapping} />
              </button>
              <IconButton icon={X} command={remove} disabled={session.locked.value} />
            </div>
            {open && <MappingForm {...props} id={id} mapping={mapping} />}
          </li>
        );
      })}
    </ul>
  );
}

function TargetStatus({ hub, controls, monitor, id, mapping }: MidiProps & { id: string; mapping: Mapping }): VNode {
  const knob = controls.knob(mapping.target);
  const binding = hub.router.binding(id);
  void monitor.now.value;
  if (!knob || !binding) return <small class="standing waits">no target</small>;
  if (knob.kind === 'trigger') return <small class="standing">fires</small>;
  const direction = binding.pickupDirection(knob);
  if (direction) return <small class="standing waits">move {direction > 0 ? 'up' : 'down'}</small>;
  return <i class="standing level" style={{ '--at': binding.position(knob) }} />;
}
