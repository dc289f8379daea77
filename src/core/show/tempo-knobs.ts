// The targets by which a person corrects the beat.
import type { Tempo } from './tempo';

const NUDGE_SECONDS = 0.02;

export const TEMPO_ACTIONS: Readonly<Record<string, { label: string; run(tempo: Tempo): void }>> = {
  '/earlier': { label: 'Nudge the beat earlier', run: (tempo) => tempo.nudge(-NUDGE_SECONDS) },
  '/later': { label: 'Nudge the beat later', run: (tempo) => tempo.nudge(NUDGE_SECONDS) },
  '/halve': { label: 'Halve the tempo', run: (tempo) => tempo.scale(0.5) },
  '/double': { label: 'Double the tempo', run: (tempo) => tempo.scale(2) },
  '/downbeat': { label: 'This is the one', run: (tempo) => tempo.markDownbeat() },
};
