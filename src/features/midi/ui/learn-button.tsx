// Learn mode: its switch in the top bar, and the line that says what to do next.
import { useSignal } from '@preact/signals';
import { SlidersVertical } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { isEndless } from '../mapping/decoder';
import type { Mapping } from '../sections';
import { addMapping } from './edits';
import { holdPage, markTargets } from './picking';
import type { MidiProps } from './props';
import { controlName } from './words';

/** Always in the top bar. */
export function LearnButton(props: MidiProps): VNode {
  const on = useSignal(false);
  const locked = props.session.locked.value;
  useLayoutEffect(() => void (on.value &&= !locked), [locked, on]);
  const toggle = (): void => {
    on.value = !on.value;
    if (on.value) props.hub.enable();
  };
  return (
    <span class="learn">
      <button
        aria-pressed={on.value}
        disabled={locked}
        title="Map a MIDI or OSC control to a parameter"
        onClick={toggle}
      >
        <SlidersVertical size={14} /> Learn
      </button>
      {on.value && <Learning {...props} leave={() => (on.value = false)} />}
    </span>
  );
}

function Learning({ hub, controls, session, monitor, leave }: MidiProps & { leave(): void }): VNode {
  const { router, ports } = hub;
  /** What the last press or move came to. A new object each time, so that it is drawn at once. */
  const last = useSignal<{ id?: string; refused?: boolean }>({});
  const mappings = session.patch.value.mappings ?? {};
  const { learner } = router;
  void monitor.now.value;

  useLayoutEffect(() => {
    const learned = (mapping: Mapping): void =>
      session.edit((patch) => (last.value = { id: addMapping(patch, mapping) }));
    const release = holdPage((target) => (last.value = { refused: !router.learn(target, learned) }), leave);
    return () => {
      release();
      router.stopLearning();
    };
  }, []);
  useLayoutEffect(() => router.stopLearning(), [session.opened.value, router]);
  useLayoutEffect(() => markTargets(learner?.target, Object.values(mappings)));

  const prompt = (): string => {
    if (learner?.needsOtherWay) return 'An endless encoder. Turn it the other way too.';
    if (learner) return `Move a control for ${controls.knob(learner.target)?.label ?? learner.target}.`;
    const { id = '', refused } = last.value;
    if (refused) return 'That cannot be played from a controller. Click something else.';
    const mapping = mappings[id];
    const knob = mapping && controls.knob(mapping.target);
    if (!mapping || !knob) return 'Click a parameter, a trigger, a cue or a preset.';
    const way = router.binding(id)?.waiting(knob);
    const next = way ? `Move it ${way > 0 ? 'up' : 'down'} to pick the value up.` : 'Click the next.';
    return `${controlName(mapping)}${isEndless(mapping.mode) ? ', endless,' : ''} plays ${knob.label}. ${next}`;
  };

  return (
    <div class="toast">
      <span role="status">
        {prompt()}
        {ports.excuse && <small>{ports.excuse} The MIDI tab has a controller on screen.</small>}
      </span>
      <button title="Escape" onClick={leave}>
        Done
      </button>
    </div>
  );
}
