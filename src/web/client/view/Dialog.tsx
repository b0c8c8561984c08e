import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSettling } from "../input/settling";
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
  // The second half of a double tap lands beside it.
  const [settling] = useSettling(title);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    const first = dialog?.querySelector<HTMLElement>(".form :is(input, textarea), .choices button:enabled");
    first?.focus({ preventScroll: true });
    // A value that is filled in is typed over, and a list of names is typed after the first.
    if (first instanceof HTMLInputElement) first.select();
    if (first instanceof HTMLTextAreaElement)
      first.selectionStart = first.selectionEnd = Math.max(0, first.value.indexOf("\n"));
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
      onClick={(event) => event.target === event.currentTarget && !settling && close()}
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
