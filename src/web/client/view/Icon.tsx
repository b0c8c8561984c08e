import type { JSX } from "preact";

const PATHS = {
  cards: "M9 4h10v14H9zM5 8v13h10",
  close: "M6 6l12 12M18 6L6 18",
  computer: "M5 9h14v10H5zM12 5v4M9.5 13v1.5M14.5 13v1.5M2 13v2M22 13v2",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  grid: "M4 4h6v7H4zM14 4h6v7h-6zM4 14h6v7H4zM14 14h6v7h-6z",
  log: "M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12.5h5",
  look: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M6 12h12",
  more: "M5 12h.5M11.75 12h.5M18.5 12h.5",
  plus: "M6 12h12M12 6v12",
  scores: "M8 4h8v6a4 4 0 01-8 0zM8 6H4c0 3 1.5 5 4 5M16 6h4c0 3-1.5 5-4 5M12 14v5M8 20h8",
  send: "M5 12h14M13 6l6 6-6 6",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon ${name}-icon`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
