// Keeps a socket open, and sends again what a lost one left unanswered.

import { batch, effect, signal } from "@preact/signals";
import { forgetWaiting, receive } from "../play/receive";
import type { ClientMessage } from "../protocol";
import { lines } from "../state/log";
import { forgetMoments } from "../state/moments";
import { messageOf, outlet, pending } from "../state/pending";
import { confirmed, online, othersDrags, streaming } from "../state/table";

import { newReader } from "./reader";

const PING_EVERY_MS = 20_000;
const PATIENCE_MS = 8_000;
const LONGEST_PAUSE_MS = 5_000;
const FAILURES_WORTH_A_WORD = 2;

/** Several tries in a row have come to nothing. */
export const unreachable = signal(false);

/** `ended` is told why, if the server will have no more of this session. */
export function connect(session: string, ended: (reason: string) => void): void {
  let socket: WebSocket | undefined;
  let failures = 0;
  let retry: number | undefined;
  let silence: number | undefined;

  // A socket that died while the phone slept still looks open, so only an answer proves anything.
  const expectAnswer = (): void => {
    silence ??= window.setTimeout(lost, PATIENCE_MS);
  };
  const heard = (): void => {
    clearTimeout(silence);
    silence = undefined;
  };

  function send(message: ClientMessage): void {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    if (message.type !== "drag") expectAnswer();
  }

  function close(): void {
    heard();
    clearTimeout(retry);
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      socket = undefined;
    }
    batch(() => {
      online.value = false;
      othersDrags.value = [];
    });
  }

  function lost(): void {
    close();
    unreachable.value = failures >= FAILURES_WORTH_A_WORD;
    const pause = Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures++);
    retry = window.setTimeout(open, pause * (0.5 + Math.random() / 2));
  }

  function open(): void {
    close();
    const address = new URL("api/socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    socket = new WebSocket(address.href);
    expectAnswer();
    socket.onclose = lost;
    socket.onopen = () => {
      send({ type: "hello", session, stream: streaming.peek() });
      for (const request of pending.peek()) if (request.sent) send(messageOf(request));
    };
    const read = newReader();
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message = read(data);
      heard();
      if (message.type === "scene") failures = 0;
      if (message.type === "ended") {
        stop();
        // They must not be sent again under the next session, which may be somebody else's.
        pending.value = [];
        ended(message.reason);
      } else receive(message);
    };
  }

  const wake = (): void => {
    if (document.hidden) return;
    if (socket) send({ type: "ping" });
    else open();
  };
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const pinging = setInterval(() => send({ type: "ping" }), PING_EVERY_MS);
  outlet.send = send;
  document.addEventListener("visibilitychange", wake, options);
  addEventListener("online", wake, options);
  addEventListener("offline", lost, options);

  const stopFollowing = effect(() => {
    // What was private goes at once, and not when the server has answered.
    if (streaming.value) {
      confirmed.value = { ...confirmed.peek(), hand: null, piles: [], seats: [], notes: [], offers: [] };
      lines.value = [];
      forgetWaiting();
      forgetMoments();
    }
    open();
  });

  function stop(): void {
    stopFollowing();
    clearInterval(pinging);
    forgetWaiting();
    forgetMoments();
    listening.abort();
    close();
  }
}
