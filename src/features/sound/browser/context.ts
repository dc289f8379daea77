// The page's one audio context. It is made when a node first needs it, and browsers hold it until a click or a key.

/** One that is allowed to run still takes a moment to start. */
const STARTING_MILLISECONDS = 500;

let context: AudioContext | undefined;
let bus: GainNode | undefined;
let madeAt = 0;

export function audioContext(): AudioContext {
  if (context) return context;
  context = new AudioContext();
  madeAt = performance.now();
  for (const gesture of ['click', 'keydown']) addEventListener(gesture, allowSound, { capture: true });
  return context;
}

/** All that a live recording should hear, in stereo. It leads to no speaker. */
export function recordingBus(): GainNode {
  return (bus ??= new GainNode(audioContext(), { channelCount: 2, channelCountMode: 'explicit' }));
}

/** Whether the browser is holding sound back. */
export function soundIsBlocked(): boolean {
  return context !== undefined && context.state !== 'running' && performance.now() - madeAt > STARTING_MILLISECONDS;
}

/** It works inside a click, or while an input is open. */
export function allowSound(): void {
  if (audioContext().state !== 'running') context?.resume().catch(() => {});
}
