import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Buttons";

interface DialogProps {
  title: string;
  kind: string;
  close: () => void;
  children: ComponentChildren;
}

/** Rises from the bottom of a phone, and stands in the middle of a larger window. */
export function Dialog({ title, kind, close, children }: DialogProps): JSX.Element {
  const ref = useRef<HTMLDialogElement | null>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog
      ?.querySelector<HTMLElement>(".form :is(input, textarea), .choices button:enabled")
      ?.focus({ preventScroll: true });
    // Closing, and not just removing it, gives the focus back.
    return () => dialog?.close();
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself.
    <dialog
      ref={ref}
      class={`${kind}-dialog`}
      aria-label={title}
      onCancel={close}
      onClick={(event) => event.target === event.currentTarget && close()}
    >
      <div class="sheet">
        <div class="sheet-title">
          <h2>{title}</h2>
          <IconButton icon="close" label="Close" onClick={close} />
        </div>
        {children}
      </div>
    </dialog>
  );
}
