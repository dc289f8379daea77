// Clips that ffmpeg has made, against ffmpeg's own decoding of them.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, patchOf, test } from '../../support/lab';

const SLOW = { tag: '@slow' };
const FRAMES = 6;
/** A square moves over a coloured ground that is half transparent on the left. */
const MOVING = `color=black:s=64x32:r=20,format=rgba,geq=r='4*X':g='8*Y':b='255*between(X,8*N,8*N+7)':a='if(lt(X,32),128,255)'`;

function ffmpeg(name, source, ...args) {
  const path = test.info().outputPath(name);
  execFileSync('ffmpeg', ['-v', 'error', '-y', '-f', 'lavfi', '-i', source, ...args, path]);
  return path;
}

const decoded = (path) =>
  execFileSync('ffmpeg', ['-v', 'error', '-i', path, '-vsync', '0', '-f', 'rawvideo', '-pix_fmt', 'rgba', '-']);

/** The mean difference of a picture from one of the frames, in 255ths. */
function distance(picture, frames, frame) {
  let sum = 0;
  for (let at = 0; at < 64 * 32; at++) {
    const colour = picture.pixel(at % 64, 31 - (at >> 6));
    for (const channel of [0, 1, 2, 3])
      sum += Math.abs(255 * colour[channel] - frames[4 * (2048 * frame + at) + channel]);
  }
  return sum / (4 * 64 * 32);
}

/** Plays forwards and then backwards, and returns the distance at each step from the frame that is due. */
async function distances(lab, path, frames) {
  const assets = { clip: readFileSync(path) };
  const found = [];
  for (const speed of [3, -3]) {
    await lab.open(
      patchOf({ it: { type: 'input/video', params: { file: 'clip', speed, position: 0.02 } } }, 'it.out'),
      { assets },
    );
    await lab.preload();
    for (let step = 0; step <= FRAMES; step++) {
      await lab.step(1);
      found.push(distance(await lab.read(), frames, (FRAMES + Math.sign(speed) * step) % FRAMES));
    }
  }
  return Math.max(...found);
}

const HAPS = [
  ['HAP', '-c:v hap'],
  ['HAP Alpha, in chunks', '-c:v hap -format hap_alpha -chunks 4'],
  ['HAP Q', '-c:v hap -format hap_q'],
];

for (const [name, file, args] of [
  ...HAPS.map(([kind, codec]) => [kind, 'clip.mov', codec]),
  ['Photo-JPEG', 'clip.mov', '-c:v mjpeg -q:v 1 -pix_fmt yuvj444p'],
  ['GIF', 'clip.gif', '-vf format=rgb24'],
  ['APNG', 'clip.apng', '-plays 0'],
  ['WebP', 'clip.webp', '-c:v libwebp_anim -lossless 1 -pix_fmt bgra'],
]) {
  test(`${name} shows exactly the frame that is due, forwards and backwards`, SLOW, async ({ lab }) => {
    const count = ['-frames:v', String(FRAMES)];
    const path = ffmpeg(file, MOVING, ...count, ...args.split(' '));
    // ffmpeg writes an animated WebP, but cannot read one.
    const frames = decoded(name === 'WebP' ? ffmpeg('same.apng', MOVING, ...count) : path);
    expect(await distances(lab, path, frames)).toBeLessThan(1);
    expect(distance(await lab.read(), frames, 1)).toBeGreaterThan(5);
  });
}

test(
  'HAP’s blocks go to the GPU as they are, and a shader decodes them where it lacks the format',
  SLOW,
  async ({ lab }) => {
    const uploads = (hasFormat) =>
      lab.page.evaluate((has) => {
        const { renderer } = window.lab.gpu;
        const gl = renderer.getContext();
        const counted = window.compressedUploads;
        window.compressedUploads = 0;
        gl.compressedTexSubImage2D = (...args) => (
          window.compressedUploads++,
          WebGL2RenderingContext.prototype.compressedTexSubImage2D.apply(gl, args)
        );
        renderer.extensions.has = (name) => (has || !name.includes('s3tc')) && gl.getExtension(name) !== null;
        return counted;
      }, hasFormat);
    for (const [, codec] of HAPS) {
      const path = ffmpeg('clip.mov', MOVING, '-frames:v', String(FRAMES), ...codec.split(' '));
      await uploads(false);
      expect(await distances(lab, path, decoded(path))).toBeLessThan(1);
      expect(await uploads(true)).toBe(0);
      await distances(lab, path, decoded(path));
      expect(await uploads(true)).toBeGreaterThan(FRAMES);
    }
  },
);

for (const codec of ['libvpx-vp9', 'mjpeg', 'hap']) {
  test(
    `the pixels of a clip in ${codec} have their shape, unless its node was stored before`,
    SLOW,
    async ({ lab }) => {
      const path = ffmpeg(
        codec === 'libvpx-vp9' ? 'wide.mp4' : 'wide.mov',
        'color=white:s=32x32:d=0.2,setsar=2',
        '-c:v',
        codec,
      );
      const edge = async (reading) => {
        const it = { type: 'input/video', params: { file: 'clip', fit: 'contain', reading } };
        return (await lab.picture({ it }, 'it.out', { assets: { clip: readFileSync(path) } })).pixel(2, 16)[3];
      };
      expect([await edge('current'), await edge('legacy')]).toEqual([1, 0]);
    },
  );
}

test(
  'a video’s sound is listened to once it is turned on, at the moment that it has in the file',
  SLOW,
  async ({ lab }) => {
    for (const [name, codecs] of [
      ['a.mov', '-c:v hap -c:a pcm_s16be'],
      ['a.webm', '-c:v libvpx -c:a libopus'],
    ]) {
      const path = ffmpeg(
        name,
        'color=red:s=16x16:d=1',
        '-f',
        'lavfi',
        '-i',
        "aevalsrc='0.8*sin(600*t)*gt(t,0.5)':d=1:s=44100",
        ...codecs.split(' '),
      );
      const lowsOf = async (sound) => {
        await lab.open(patchOf({ it: { type: 'input/video', params: { file: 'clip', sound } } }, 'it.out'), {
          assets: { clip: readFileSync(path) },
        });
        await lab.preload();
        const lows = [];
        for (const steps of [29, 7]) lows.push((await lab.step(steps), await lab.call('results', 'it')).low);
        return lows;
      };
      expect([await lowsOf('off'), await lowsOf('on')]).toBeNear(
        [
          [0, 0],
          [0, 0.9],
        ],
        0.15,
      );
    }
  },
);

test(
  'a codec that the browser lacks is named, with a line that converts it into one that plays',
  SLOW,
  async ({ lab }) => {
    const path = ffmpeg('my clip.mov', 'color=red:s=66x34:d=0.2', '-c:v', 'prores_ks');
    const open = (name) =>
      lab.open(patchOf({ it: { type: 'input/video', params: { file: name } } }, 'it.out'), {
        faulty: true,
        assets: { [name]: readFileSync(test.info().outputPath(name)) },
      });
    await open('my clip.mov');
    const [{ message }] = (await lab.status()).diagnostics;
    expect(message).toContain('is ProRes video, which this browser cannot decode');
    execFileSync('sh', ['-c', message.slice(message.indexOf('ffmpeg'))], {
      cwd: path.replace('my clip.mov', ''),
      stdio: 'ignore',
    });
    await open('my clip converted.mov');
    expect((await lab.read()).pixel(32, 16)).toBeNear([1, 0, 0, 1], 0.03);
  },
);

test('an SVG that states no size is fitted to its content, unless its node was stored before', async ({ lab }) => {
  const assets = {
    logo: Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"><path d="M-50 500h400v400h-400z" fill="#00f"/></svg>'),
  };
  const alphas = async (reading) => {
    const picture = await lab.picture({ it: { type: 'input/image', params: { file: 'logo', reading } } }, 'it.out', {
      assets,
    });
    return [15, 16, 47, 48].map((x) => picture.pixel(x, 30)[3]);
  };
  expect([await alphas('current'), await alphas('legacy')]).toBeNear(
    [
      [0, 1, 1, 0],
      [0, 0, 0, 0],
    ],
    0.1,
  );
});
