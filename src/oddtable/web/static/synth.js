// The sounds, made from noise and tones. Each plays in an audio context, from a time in seconds.

// When each bounce of the dice comes.
const BOUNCES = [0, 0.09, 0.2, 0.29, 0.4, 0.48, 0.55, 0.6, 0.64];
const CHIME_HERTZ = [659, 988];

function fadingOut(context, start, volume, seconds) {
  const fader = new GainNode(context, { gain: 0 });
  fader.gain.setValueAtTime(0, start);
  fader.gain.linearRampToValueAtTime(volume, start + 0.003);
  fader.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  fader.connect(context.destination);
  return fader;
}

// Each bounce is a burst of noise, at a pitch of its own.
export function rattle(context, start) {
  const buffer = new AudioBuffer({ length: Math.round(context.sampleRate / 10), sampleRate: context.sampleRate });
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1), 0);
  for (const after of BOUNCES) {
    const at = start + after + 0.02 * Math.random();
    const noise = new AudioBufferSourceNode(context, { buffer });
    const pitch = new BiquadFilterNode(context, { type: "bandpass", frequency: 1400 + 1800 * Math.random(), Q: 3 });
    noise.connect(pitch).connect(fadingOut(context, at, 1.4 * (1 - after), 0.07));
    noise.start(at);
  }
}

export function chime(context, start) {
  for (const [nth, frequency] of CHIME_HERTZ.entries()) {
    const at = start + 0.14 * nth;
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    note.connect(fadingOut(context, at, 0.25, 0.8));
    note.start(at);
    note.stop(at + 0.8);
  }
}
