// Learn mode: its switch in the top bar, and the line that says what to do next.
import { useSignal } from '@preact/signals';
import { SlidersVertical } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { isEndless } from '../mapping/decoder';
import { learn } from '../mapping/learn';
import type { Mapping } from '../sections';
import { addMapping } from './edits';
import { startPicking, markTargets } from './picking';
import type { MidiProps } from './props';
import { controlName } from './words';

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
      {on.value && <LearnPrompt {...props} leave={() => (on.value = false)} />}
    </span>
  );
}

function LearnPrompt({ hub, controls, session, monitor, leave }: MidiProps & { leave(): void }): VNode {
  const { router, ports } = hub;
  /** The result of the last pick or move. It is a new object each time, so that the prompt is redrawn at once. */
  const outcome = useSignal<{ id?: string; refused?: boolean }>({});
  const mappings = session.patch.value.mappings ?? {};
  const { learner } = router;
  void monitor.now.value;

  useLayoutEffect(() => {
    const onLearned = (mapping: Mapping): void =>
      session.edit((patch) => (outcome.value = { id: addMapping(patch, mapping) }));
    const stopPicking = startPicking(
      (target) => (outcome.value = { refused: !learn(router, target, onLearned) }),
      leave,
    );
    return () => {
      stopPicking();
      router.stopLearning();
    };
  }, []);
  useLayoutEffect(() => router.stopLearning(), [session.opened.value, router]);
  useLayoutEffect(() => markTargets(learner?.target, Object.values(mappings)));

  const prompt = (): string => {
    if (learner?.needsOtherWay) return 'An endless encoder. Turn it the other way too.';
    if (learner) return `Move a control for ${controls.knob(learner.target)?.label ?? learner.target}.`;
    const { id = '', refused } = outcome.value;
    if (refused) return 'That cannot be played from a controller. Click something else.';
    const mapping = mappings[id];
    const knob = mapping && controls.knob(mapping.target);
    if (!mapping || !knob) return 'Click a parameter, a trigger, a cue or a preset.';
    const direction = router.binding(id)?.pickupDirection(knob);
    const next = direction ? `Move it ${direction > 0 ? 'up' : 'down'} to pick the value up.` : 'Click the next.';
    return `${controlName(mapping)}${isEndless(mapping.mode) ? ', endless,' : ''} plays ${knob.label}. ${next}`;
  };

  return (
    <div class="toast">
      <span role="status">
        {prompt()}
        {ports.unavailableReason && <small>{ports.unavailableReason} The MIDI tab has a controller on screen.</small>}
      </span>
      <button title="Escape" onClick={leave}>
        Done
      </button>
    </div>
  );
}
