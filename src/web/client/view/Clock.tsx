import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { scene } from "../state/pending";
import { welcome } from "../state/table";

const URGENT_SECONDS = 10;

/** A `small` one repeats the bar's, on a seat. */
export function Clock({ deadline, small }: { deadline: number; small?: boolean }): JSX.Element {
  const secondsLeft = (): number =>
    Math.max(0, Math.ceil((deadline - Date.now() - welcome.value.ahead) / 1000));
  const ticks = useSignal(0);
  useEffect(() => {
    const ticking = setInterval(() => {
      ticks.value = secondsLeft();
    }, 250);
    return () => clearInterval(ticking);
  }, [deadline]);
  void ticks.value;
  const left = secondsLeft();
  const minutes = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return (
    <b
      class={`clock ${left <= URGENT_SECONDS && !scene.value.status.resting ? "urgent" : ""}`}
      role={small ? undefined : "timer"}
      title="Time left"
    >
      {left < 3600 ? minutes : `${Math.round(left / 3600)} h`}
    </b>
  );
}
