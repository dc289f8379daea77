import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { holderOf, lockOnMachine } from '../../../src/core/host/machine-lock';

// A Mac's kind of socket, which is a file, can be tried on Linux too.
test.each(process.platform === 'linux' ? ['linux', 'darwin'] : [process.platform])(
  'on %s, a lock is another process’s until that is killed',
  async (platform) => {
    const name = randomUUID();
    const script = `
      const { lockOnMachine } = await import('./src/core/host/machine-lock.ts');
      Object.defineProperty(process, 'platform', { value: '${platform}' });
      await lockOnMachine('${name}', { description: 'the child' });
      console.log('locked');
      process.stdin.resume();`;
    const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script]);
    const mocked = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
    onTestFinished(() => void (mocked.mockRestore(), child.kill()));
    await once(child.stdout, 'data');
    const lock = () => lockOnMachine(name, { description: 'the parent' });
    expect(await lock()).toBe('the child');
    child.kill('SIGKILL');
    await once(child, 'exit');
    const release = await lock();
    expect(await holderOf(name)).toBe('the parent');
    release();
    expect(await holderOf(name)).toBeUndefined();
  },
);
