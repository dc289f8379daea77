import { expect, small, test } from '../../support/editor-page';

const RATE = 8000;

/** Eight-bit mono silence, in base 64. */
function wav(seconds: number): string {
  const bytes = Buffer.alloc(44 + RATE * seconds, 128);
  bytes.write('RIFF....WAVEfmt ');
  bytes.write('data', 36);
  const words = { 4: bytes.length - 8, 16: 16, 20: 0x10001, 24: RATE, 28: RATE, 32: 0x80001, 40: RATE * seconds };
  for (const [at, word] of Object.entries(words)) bytes.writeUInt32LE(word, Number(at));
  return bytes.toString('base64');
}

test('a dropped sound fires cues at its timestamps, and a jump takes it along', async ({ page, editor }) => {
  const cues = Object.fromEntries([0.5, 30, 32].map((at, order) => [`c${order}`, { order, at }]));
  await editor.open(small({ screen: { type: 'output/screen', at: [0, 0] } }, { cues }));
  await page.locator('.graph').evaluate((canvas, base64) => {
    const dataTransfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], 'song.wav', { type: 'audio/wav' }));
    canvas.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, clientX: 200, clientY: 200 }));
  }, wav(60));
  await expect(editor.inspector).toContainText('song.wav');
  await page.getByRole('tab', { name: 'Cues' }).click();
  await page.keyboard.press('F4');
  await page.getByLabel('The timeline’s clock').selectOption({ label: 'Follows song' });
  await expect(page.getByText(/^Cue 1 of 3/)).toBeVisible();
  await page.getByRole('button', { name: 'Jump to cue 3' }).click();
  await expect(page.getByText(/^Cue 3 of 3 · 3\d\.\d s$/)).toBeVisible();
});
