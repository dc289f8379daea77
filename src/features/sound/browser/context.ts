// The page's one audio context. It is made on first use, and browsers suspend it until a click or a key press.

/** A context that is allowed to run still takes a moment to start. */
const STARTING_MILLISECONDS = 500;

let context: AudioContext | undefined;
let bus: GainNode | undefined;
let createdAt = 0;

export function audioContext(): AudioContext {
  if (context) return context;
  context = new AudioContext();
  createdAt = performance.now();
  for (const gesture of ['click', 'keydown']) addEventListener(gesture, allowSound, { capture: true });
  return context;
}

/** The stereo mix that a live recording captures. It is not connected to the speakers. */
export function recordingBus(): GainNode {
  return (bus ??= new GainNode(audioContext(), { channelCount: 2, channelCountMode: 'explicit' }));
}

/** Whether the browser is holding sound back. */
export function soundIsBlocked(): boolean {
  return context !== undefined && context.state !== 'running' && performance.now() - createdAt > STARTING_MILLISECONDS;
}

/** Resumes the context. Browsers allow that during a click, or while a sound input is open. */
export function allowSound(): void {
  if (audioContext().state !== 'running') context?.resume().catch(() => {});
}
