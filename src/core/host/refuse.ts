// Tells the page why the bridge will not go on with a socket, and hangs up.
import type { WebSocket } from 'ws';

const POLICY_VIOLATION = 1008;

export function refuse(socket: WebSocket, message: string, totals = { frames: 0, packets: 0, dropped: 0 }): void {
  socket.send(JSON.stringify({ ...totals, state: 'failed', message, refused: true }));
  socket.close(POLICY_VIOLATION);
}
