// Which of this machine's networks a room or a remote is served on.
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { createInterface } from 'node:readline/promises';
import { Refusal } from '../../patch/refusal';

type Ask = (question: string) => Promise<string>;

async function askTerminal(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  terminal.on('SIGINT', () => process.exit(1));
  return terminal.question(question).finally(() => terminal.close());
}

/** `host` is an address, an interface's name, or a name by which others reach this machine. */
export async function chooseHost(
  host: string | undefined,
  interfaces = networkInterfaces(),
  ask: Ask | undefined = process.stdin.isTTY ? askTerminal : undefined,
): Promise<string> {
  const known = Object.entries(interfaces).flatMap(([name, addresses = []]) =>
    addresses.map((info) => ({ ...info, name })),
  );
  const networks = known.filter(({ family, internal }) => family === 'IPv4' && !internal);
  const listed = networks.map(({ address, name }) => `${address} (${name})`);
  if (host !== undefined) {
    const named = known.find(({ name, family }) => name === host && family === 'IPv4');
    if (named || known.some(({ address }) => address === host)) return named?.address ?? host;
    // A host name's last label starts with a letter. Anything else could be read as an address, and 0 as all of them.
    if (!isIP(host) && /^([a-z\d-]+\.)*[a-z][a-z\d-]*$/i.test(host)) return host;
    throw new Refusal(
      `--host ${host} is not an address of this machine, which has ${listed.join(', ') || 'no network'}.`,
    );
  }
  if (!networks[0])
    throw new Refusal('This machine is on no network. Join the Wi-Fi that the others use, or start a hotspot.');
  if (networks.length === 1) return networks[0].address;
  if (!ask) throw new Refusal(`This machine is on several networks. Name one with --host: ${listed.join(', ')}.`);
  const menu = listed.map((line, index) => `  ${index + 1}  ${line}\n`).join('');
  for (;;) {
    const chosen = networks[Number(await ask(`Which network are the others on?\n${menu}Number: `)) - 1];
    if (chosen) return chosen.address;
  }
}
