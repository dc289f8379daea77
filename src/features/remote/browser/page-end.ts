// The show's end of the remote: it reports its health, and answers what the server passes on from phones.
import { bridgeUrl, parseMessage } from '../../../core/browser/bridge';
import type { RuntimeFeature } from '../../../core/browser/feature';
import { drawsScreen } from '../../../core/compile/plan';
import { nameOf, counted } from '../../../core/node/names';
import { nodeOf } from '../../../core/patch/schema';
import { diagnosticsOf } from '../../../core/runtime/scheduler';
import type { Show } from '../../../core/show/show';
import type { CuePlayer } from '../../cues';
import type { LedOutputs } from '../../leds/runtime';
import type { Projector } from '../../venue/runtime';
import { groupsOf, playMove } from '../panel';
import { REMOTE_GREETING, type FromPage, type PageHealth, type ToPage } from '../protocol';
import { smallPicture } from './small-picture';

export interface RemoteParts {
  show: Show;
  all: readonly RuntimeFeature[];
  features: { cues: { player: CuePlayer }; leds: { ledOutputs: LedOutputs } };
  projector?: Projector;
}

const HEALTH_MILLISECONDS = 1000;
const PICTURE_MILLISECONDS = 400;

function healthOf({ show, all, features, projector }: RemoteParts, framesPerSecond: number): PageHealth {
  const { scheduler, patch } = show;
  const windows = projector?.displays.windows.from(0).length ?? 0;
  const links = [...features.leds.ledOutputs.outputs.values()]
    .flatMap((output) => output.links)
    .filter(({ destination }) => destination);
  return {
    framesPerSecond,
    hasAudience: windows > 0 || Boolean(document.fullscreenElement) || all.some((feature) => feature.isSending?.()),
    outputs: [
      ...(windows > 0 ? [`${counted(windows, 'output window')} open`] : []),
      ...links.map(
        ({ destination, status, framesPerSecond: rate }) =>
          `${destination}: ${status?.state === 'sending' ? `${rate} frames a second, ${status.dropped} dropped` : (status?.state ?? 'not sending')}`,
      ),
    ],
    faults: [
      ...(scheduler.lost ? ['The graphics context is lost.'] : []),
      ...diagnosticsOf(scheduler).map(({ node = '', message }) =>
        [nodeOf(patch, node) && nameOf(nodeOf(patch, node) ?? { type: node }), message].filter(Boolean).join(': '),
      ),
      ...all.flatMap((feature) => feature.faults?.() ?? []),
    ],
  };
}

/** Returns a function to call straight after each frame. */
export function servePhones(parts: RemoteParts): () => void {
  const { show, features, projector } = parts;
  let socket: WebSocket | undefined;
  let picture: string | undefined;
  let isPictureWanted = false;
  let pictureAt = -Infinity;
  let frames = 0;
  let countedAt = performance.now();
  const send = (message: FromPage): void =>
    void (socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)));
  const groups = (): ReturnType<typeof groupsOf> => groupsOf(show, features.cues.player.list.number);
  const connect = (): void => {
    socket = new WebSocket(bridgeUrl());
    socket.addEventListener('open', () => (socket?.send(REMOTE_GREETING), send({ health: healthOf(parts, 0) })));
    socket.addEventListener('message', ({ data }) => {
      const { move } = (parseMessage(data) ?? {}) as ToPage;
      if (move) playMove(show, groups(), move);
      isPictureWanted = true;
      send({ panel: { title: show.patch.title ?? '', groups: groups(), picture } });
    });
  };
  const report = (): void => {
    const now = performance.now();
    if (now - countedAt < 0.9 * HEALTH_MILLISECONDS) return;
    if (socket?.readyState === WebSocket.CLOSED) connect();
    send({ health: healthOf(parts, Math.round((1000 * frames) / (now - countedAt))) });
    frames = 0;
    countedAt = now;
  };
  connect();
  setInterval(report, HEALTH_MILLISECONDS);
  return () => {
    frames++;
    // A hidden page's timers slow down, and its frames do not.
    report();
    if (!isPictureWanted || performance.now() - pictureAt < PICTURE_MILLISECONDS) return;
    const hasScreen = show.scheduler.plan && drawsScreen(show.scheduler.plan.passes);
    picture = smallPicture(
      (hasScreen && projector?.picture) || [...features.leds.ledOutputs.outputs.values()],
      show.master.state.blackout,
    );
    isPictureWanted = false;
    pictureAt = performance.now();
  };
}
