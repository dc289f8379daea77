import { createSocket } from 'node:dgram';
import { fromBuffer, toBuffer } from 'osc-min';
import { expect, small, test } from '../../support/editor-page';
import { receiver } from '../../support/receiver';

test('OSC sets a parameter, explains what it cannot use, goes out once armed, and resumes after a reload', async ({
  page,
  editor,
}) => {
  const free = await receiver();
  const far = await receiver();
  free.close();
  const desk = createSocket('udp4').bind(0, '127.0.0.1').unref();
  const send = (address, ...args) => desk.send(toBuffer({ address, args }), free.port, '127.0.0.1');
  const echoed = () => far.packets.map((packet) => fromBuffer(packet).args[0].value).at(-1);
  const listening = page.getByText('This machine only, at 127.0.0.1');
  await editor.open(
    small({
      wash: { type: 'generator/constant', at: [0, 0], params: { colour: '#000000' } },
      screen: { type: 'output/screen', at: [250, 0], inputs: { source: 'wash.out' } },
      fader: { type: 'control/osc-in', at: [0, 120] },
      echo: {
        type: 'control/osc-out',
        at: [250, 120],
        params: { destination: `127.0.0.1:${far.port}` },
        inputs: { value: 'fader.out' },
      },
    }),
  );
  await page.getByRole('tab', { name: 'OSC' }).click();
  await page.getByLabel('OSC port').fill(String(free.port));
  await page.getByRole('button', { name: 'Listen', exact: true }).click();
  await expect(listening).toBeVisible();

  const black = await editor.picture();
  send('/wash/colour', 1, 0.5, 0);
  await expect.poll(() => editor.change(black)).toBeGreaterThan(50);

  desk.send('not OSC', free.port, '127.0.0.1');
  send('/wash/color', 1);
  send('/fader', 0.25);
  await expect(page.getByText('1 not understood · 1 malformed')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Last OSC messages' })).toContainText('but no "color"');

  expect(far.packets).toEqual([]);
  await page.getByRole('button', { name: `Arm osc://127.0.0.1:${far.port}` }).click();
  await expect.poll(echoed).toBe(0.25);

  await editor.saved();
  await page.reload();
  await expect.poll(() => (send('/fader', 0.75), echoed())).toBe(0.75);
  desk.close();
  far.close();
});
