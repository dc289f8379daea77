// Finding a host, and what to tell the user when it cannot be reached.
import { lookup } from 'node:dns/promises';
import { isIPv4 } from 'node:net';
import { messageOf, Refusal } from '../patch/refusal';

export class StallError extends Error {}

export async function resolveHost(host: string): Promise<string> {
  return isIPv4(host) ? host : (await lookup(host, { family: 4 })).address;
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function explainNetworkError(error: unknown, host: string, port: number): string {
  const place = `${host}:${port}`;
  if (error instanceof Refusal) return error.message;
  if (error instanceof StallError) return `${place} is not taking data. Check that it is on, and lower the rate.`;
  switch (codeOf(error)) {
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return `No device named ${host} was found. Check the name, or give its IP address.`;
    case 'ECONNREFUSED':
      return `Nothing is listening at ${place}. Check the port, and that the controller is set to this protocol.`;
    case 'ECONNRESET':
    case 'EPIPE':
      return `${place} closed the connection. Check that it is running.`;
    case 'EHOSTUNREACH':
    case 'EHOSTDOWN':
    case 'ENETUNREACH':
    case 'ENETDOWN':
    case 'ETIMEDOUT':
      return `${place} cannot be reached. Check that it is on, and on the same network as this machine.`;
    case 'EACCES':
    case 'EPERM':
      return `This machine may not send to ${place}. Check its firewall; only Art-Net may go to a broadcast address.`;
    default:
      return `Cannot send to ${place}: ${messageOf(error)}. Check the network.`;
  }
}
