// Answers each message at the next sixtieth of a second. Browsers do not slow a worker's timers in a hidden page.
import { STEP_SECONDS } from '../node/values';
import { collectGarbageRegularly } from './collect-garbage';

const PERIOD_MILLISECONDS = 1000 * STEP_SECONDS;
let due = performance.now();

function scheduleTick(): void {
  due = Math.max(due + PERIOD_MILLISECONDS, performance.now());
  // oxlint-disable-next-line require-post-message-target-origin -- A worker has no origin to name.
  setTimeout(() => postMessage(0), due - performance.now());
}

collectGarbageRegularly();
addEventListener('message', scheduleTick);
scheduleTick();
