// Why something was not done, and what can be done about it.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { notice } from "../state/sheets";
import { Button, IconButton } from "./Buttons";
import { Text } from "./Text";

const SHOWN_MS = 9000;

function dismiss(): void {
  notice.value = null;
}

export function Notice(): JSX.Element | null {
  const shown = notice.value;
  useEffect(() => {
    if (!shown || shown.actions?.length) return;
    const timer = setTimeout(dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  if (!shown) return null;
  return (
    <div class="notice" role="alert">
      <p>
        <Text markup={shown.text} />
      </p>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
      {shown.actions?.map((action) => (
        <Button key={action.label} action={action} before={dismiss} />
      ))}
    </div>
  );
}
