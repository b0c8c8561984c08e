import type { ComponentChildren, JSX } from "preact";
import { ARROWS } from "../input/keys";

interface TabsProps<Name extends string> {
  label: string;
  names: Name[];
  current: Name;
  choose: (name: Name) => void;
  children: ComponentChildren;
}

export function Tabs<Name extends string>({
  label,
  names,
  current,
  choose,
  children,
}: TabsProps<Name>): JSX.Element {
  const step = (event: KeyboardEvent, from: number): void => {
    const index = (from + (ARROWS[event.key]?.x ?? 0) + names.length) % names.length;
    const next = (event.currentTarget as HTMLElement).parentElement?.children[index];
    if (index === from || !(next instanceof HTMLElement)) return;
    next.focus();
    next.click();
  };
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label}>
        {names.map((name, index) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === current}
            tabIndex={name === current ? 0 : -1}
            onClick={() => choose(name)}
            onKeyDown={(event) => step(event, index)}
          >
            {name}
          </button>
        ))}
      </div>
      <div class="tab" role="tabpanel" aria-label={current}>
        {children}
      </div>
    </>
  );
}
