import type { JSX } from "preact";
import type { Action } from "../state/sheets";
import { Icon, type IconName } from "./Icon";

interface ButtonProps {
  action: Action;
  /** There is room for the detail under the label. */
  roomy?: boolean;
  before?: () => void;
}

export function Button({ action, roomy, before }: ButtonProps): JSX.Element {
  const { label, detail, tone, leadsOn } = action;
  const run = (): void => {
    before?.();
    action.run();
  };
  return (
    <button
      type="button"
      class={`button ${tone ?? ""} ${leadsOn ? "leads-on" : ""}`}
      disabled={tone === "disabled"}
      aria-pressed={tone === "chosen" ? true : undefined}
      title={detail}
      data-key={action.key}
      onClick={run}
    >
      <span>{label}</span>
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
}

export function IconButton({ icon, label, news, ...rest }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`icon-button ${news ? "news" : ""}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}
