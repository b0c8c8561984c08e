import type { JSX } from "preact";
import { useSettling } from "../input/settling";
import type { Action } from "../state/sheets";
import { Art, inkOn } from "./Art";
import { Icon, type IconName } from "./Icon";

interface ButtonProps {
  action: Action;
  /** There is room for the detail under the label. */
  roomy?: boolean;
  before?: () => void;
}

export function Button({ action, roomy, before }: ButtonProps): JSX.Element {
  const { key, meaning, label, detail, tone, leadsOn, color, faces } = action;
  const [settling, settleAgain] = useSettling(`${key ?? label} ${meaning} ${tone === "disabled"}`);
  // Nobody slips on a keyboard's Enter.
  const run = (event: MouseEvent): void => {
    if (settling && event.detail > 0) return;
    if (!action.repeats) settleAgain();
    before?.();
    action.run();
  };
  return (
    <button
      type="button"
      class={`button ${tone ?? ""} ${leadsOn ? "leads-on" : ""} ${faces ? "pictured" : color ? "swatch" : ""}`}
      style={color && { "--ink": color, "--on-ink": inkOn(color) }}
      disabled={tone === "disabled"}
      aria-disabled={settling || undefined}
      aria-pressed={tone === "chosen" ? true : undefined}
      title={detail}
      data-key={action.key}
      onClick={run}
    >
      {faces && (
        <span class="pictures">
          {faces.map((face, index) => (
            <span key={index}>
              <Art card={{ face }} />
            </span>
          ))}
        </span>
      )}
      <span class="words">{label}</span>
      {roomy && detail && <small aria-hidden="true">{detail}</small>}
    </button>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  /** Something new waits behind it. */
  news?: boolean;
  /** It makes a move, so a second tap must not make another. */
  settles?: boolean;
}

export function IconButton({ icon, label, news, settles, onClick, ...rest }: IconButtonProps): JSX.Element {
  const [settling, settleAgain] = useSettling(label);
  const run = (event: MouseEvent): void => {
    if (settles && settling && event.detail > 0) return;
    settleAgain();
    onClick();
  };
  return (
    <button
      type="button"
      class={`icon-button ${news ? "news" : ""}`}
      aria-label={label}
      aria-disabled={(settles && settling) || undefined}
      title={news ? `${label}: something new` : label}
      onClick={run}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}
