// What has just happened, held up over the table.

import type { JSX } from "preact";
import { endMoment, moments, personal } from "../state/moments";
import { faceOf } from "../state/table";
import { Art } from "./Art";
import { Button } from "./Buttons";
import { SheetTable } from "./Scores";
import { Text } from "./Text";

export function Moments(): JSX.Element {
  const [moment] = moments.value;
  const notice = personal.value;
  const acknowledge = (): void => {
    personal.value = null;
  };
  return (
    <div class="moments" aria-live="polite">
      {notice && (
        <div class="moment personal">
          <h2>{notice.title}</h2>
          <p>
            <Text markup={notice.text} />
          </p>
          <Button action={{ label: "OK", run: acknowledge }} />
        </div>
      )}
      {moment && (
        // biome-ignore lint/a11y: It goes by itself, and a tap only hastens that.
        <div key={moment} class={`moment ${moment.kind}-moment`} onClick={endMoment}>
          <h2>{moment.title}</h2>
          {moment.cards.length > 0 && (
            <div class="held-up" style={{ "--cards": moment.cards.length }}>
              {moment.cards.map((card, index) => (
                <figure key={index}>
                  <span
                    role="img"
                    aria-label={faceOf(card)?.name ?? "A face-down card"}
                    class={card.marked ? "card marked" : "card"}
                  >
                    <Art card={card} />
                  </span>
                  {card.caption && <figcaption>{card.caption}</figcaption>}
                </figure>
              ))}
            </div>
          )}
          {moment.text && (
            <p>
              <Text markup={moment.text} />
            </p>
          )}
          {moment.kind === "scores" && <SheetTable latest={1} />}
        </div>
      )}
    </div>
  );
}
