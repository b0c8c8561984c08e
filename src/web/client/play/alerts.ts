// Tells a player who has looked away that play waits for them: a chime, a buzz, and the tab's title.

import { computed, effect, signal } from "@preact/signals";
import { keepMuted, wasMuted } from "../entry/memory";
import { isAwaited } from "../state/places";
import { confirmed } from "../state/table";

export const muted = signal(wasMuted());

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.11;
let audio: AudioContext | undefined;

export function watchTurns(): void {
  // A browser allows sound only once the page has been touched.
  const unlock = (): void => {
    audio ??= new AudioContext();
    void audio.resume();
  };
  for (const event of ["pointerup", "keydown"]) addEventListener(event, unlock);
  const awaited = computed(() => isAwaited(confirmed.value));
  effect(() => keepMuted(muted.value));
  effect(() => {
    document.title = [awaited.value && "● Your move", confirmed.value.title, "Cutdeck"]
      .filter(Boolean)
      .join(" · ");
  });
  effect(() => {
    if (awaited.value && !muted.peek() && audio) chime(audio);
  });
}

function chime(context: AudioContext): void {
  navigator.vibrate?.(120);
  NOTES_HZ.forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  });
}
