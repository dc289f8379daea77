// Starts learning. It stands apart from the router, so that the player does not download the learner.
import type { Mapping } from '../sections';
import { Learner } from './learner';
import type { Router } from './router';

/** The mapping of the next control to move goes to `done`. Returns false if there is no such target. */
export function learn(router: Router, target: string, done: (mapping: Mapping) => void): boolean {
  const knob = router.knobOf(target);
  if (knob) router.startLearning(new Learner(target, knob.kind), done);
  else router.stopLearning();
  return knob !== undefined;
}
