// Finds and starts the browser that headless commands draw with.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Browser, type LaunchOptions } from 'playwright-core';
import which from 'which';
import { Refusal, messageOf } from '../patch/refusal';

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_APPS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];

/** The user's Chrome, Chromium or Edge, else the one that Playwright downloaded. */
export function findBrowser(): string | undefined {
  const { FIELDWORK_BROWSER, PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': programFiles32 } = process.env;
  const candidates = FIELDWORK_BROWSER
    ? [FIELDWORK_BROWSER]
    : [
        ...COMMANDS,
        ...['/', homedir()].flatMap((root) =>
          MAC_APPS.map((app) => join(root, `Applications/${app}.app/Contents/MacOS/${app}`)),
        ),
        ...[PROGRAMFILES, programFiles32, LOCALAPPDATA].flatMap((root) =>
          root ? WINDOWS_APPS.map((app) => join(root, app)) : [],
        ),
        chromium.executablePath(),
      ];
  return candidates.map((candidate) => which.sync(candidate, { nothrow: true })).find(Boolean) ?? undefined;
}

export function launchOptions(): LaunchOptions & { args: string[] } {
  const executablePath = findBrowser();
  if (!executablePath) {
    const named = process.env.FIELDWORK_BROWSER;
    throw new Refusal(
      named
        ? `FIELDWORK_BROWSER is "${named}", which is not a program.`
        : 'No Chrome, Chromium or Edge was found. Install one, or set FIELDWORK_BROWSER to its path.',
    );
  }
  // The real GPU where there is one, and WebGL on the CPU where there is not.
  return { executablePath, args: ['--enable-gpu', '--enable-unsafe-swiftshader', '--disable-quic'] };
}

export async function launchBrowser(more: LaunchOptions = {}, args: string[] = []): Promise<Browser> {
  const options = { ...launchOptions(), ...more };
  try {
    return await chromium.launch({ ...options, args: [...options.args, ...args] });
  } catch (error) {
    throw new Refusal(`${options.executablePath} would not start: ${messageOf(error).split('\n')[0]}`);
  }
}
