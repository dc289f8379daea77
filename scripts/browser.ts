// Makes sure that there is a browser to test with: one already here, else Playwright's, else the system's package.
import { spawnSync } from 'node:child_process';
import { findBrowser, launchBrowser } from '../src/core/host/browser';
import { messageOf } from '../src/core/patch/refusal';

const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
const INSTALLERS = [
  'npx playwright install --no-shell chromium',
  ...(process.platform === 'linux'
    ? [
        `command -v apt-get && ${sudo}apt-get update && ${sudo}apt-get install -y chromium`,
        `command -v dnf && ${sudo}dnf install -y chromium`,
        `command -v pacman && ${sudo}pacman -S --noconfirm chromium`,
        `${sudo}npx playwright install-deps chromium`,
      ]
    : []),
];

/** Returns why the browser fails to start, or undefined if it starts. A download can lack system libraries. */
async function launchFailure(): Promise<string | undefined> {
  try {
    await (await launchBrowser()).close();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

let cause = await launchFailure();
for (const installer of process.env.FIELDWORK_BROWSER ? [] : INSTALLERS) {
  if (!cause) break;
  console.error(`${cause}\nTrying: ${installer}`);
  spawnSync(installer, { shell: true, stdio: ['inherit', 2, 2] });
  cause = await launchFailure();
}
console.error(cause ?? `Browser: ${findBrowser()}`);
process.exitCode = cause ? 1 : 0;
