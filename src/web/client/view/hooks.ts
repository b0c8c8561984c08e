import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Calls back with an element's place in the window, at first and whenever that may have changed. */
export function useBox<T extends HTMLElement>(measured: (box: DOMRect) => void): RefObject<T | null> {
  const ref = useRef<T | null>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = (): void => measured(element.getBoundingClientRect());
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return ref;
}

/** Keeps an element as tall as it has ever been on this occasion, so that the felt does not bounce as it changes. */
export function useRatchet<T extends HTMLElement>(occasion: string): RefObject<T | null> {
  const ref = useRef<T | null>(null);
  const last = useRef("");
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const now = `${occasion} ${innerWidth} ${innerHeight}`;
    if (now !== last.current) element.style.removeProperty("--tallest");
    element.style.setProperty("--tallest", `${element.offsetHeight}px`);
    last.current = now;
  });
  return ref;
}
