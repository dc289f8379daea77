// What `play` does about LEDs that have no current limit. It asks, as the editor does, if there is someone to ask. An
// installation has nobody, and its controller may do the limiting, so it is warned of in the log and goes on.
import { createInterface } from 'node:readline/promises';
import { printable } from '../../../core/host/terminal';
import { quote } from '../../../core/node/params';
import { Refusal } from '../../../core/patch/refusal';
import { parseAmps } from '../frame';

/** A start-up script may run in a terminal at which nobody sits. */
const ANSWER_SECONDS = 30;

interface Terminal {
  stdin: NodeJS.ReadableStream & { isTTY?: boolean };
  stderr: NodeJS.WritableStream & { isTTY?: boolean };
}

export function unlimitedWarning(id: string): string {
  return `${id}: nothing limits its current. Give the supply’s amps with --set ${id}.supply=AMPS, or 0 if the controller limits it.`;
}

/** Returns the amps that were given for each output, where 0 is no limit. One that got no answer is left out. */
export async function askForSupplies(
  ids: readonly string[],
  { stdin, stderr }: Terminal = process,
): Promise<Map<string, number>> {
  const answers = new Map<string, number>();
  if (ids.length === 0 || !stdin.isTTY || !stderr.isTTY) return answers;
  // The terminal itself edits the line, and Ctrl+C ends the program as usual.
  const reader = createInterface({ input: stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  const timer = setTimeout(() => reader.close(), 1000 * ANSWER_SECONDS);
  try {
    for (const id of ids) {
      stderr.write(
        `${printable(id)} has no current limit. How many amps can its power supply give? 0, or no answer in ${ANSWER_SECONDS} s, is no limit: `,
      );
      const { done, value = '' } = await lines.next();
      if (done) {
        stderr.write('\n');
        break;
      }
      const amps = parseAmps(value);
      if (amps === undefined || amps < 0)
        throw new Refusal(`${id}: ${quote(value)} is not a number of amps, so nothing was sent.`);
      answers.set(id, amps);
      timer.refresh();
    }
  } finally {
    clearTimeout(timer);
    reader.close();
  }
  return answers;
}
