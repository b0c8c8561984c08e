// A card opened large, with all that it says.

import type { JSX } from "preact";
import type { Card } from "../protocol";
import { faceOf } from "../state/table";
import { Art, Picture } from "./Art";
import { Text } from "./Text";

/** `titled` if something above it gives its name already. */
export function Reading({ card, titled }: { card: Card; titled?: boolean }): JSX.Element {
  const face = faceOf(card);
  const wordy = face?.text || face?.fields || face?.subtitle;
  return (
    <article class={`reading ${wordy ? "wordy" : ""}`}>
      <span class={`large ${face?.reversed ? "reversed" : ""}`}>
        <Art card={card} />
        {face?.picture && <Picture src={face.picture} />}
      </span>
      {face && (
        <div>
          {card.caption && <small>{card.caption}</small>}
          {!titled && <h3>{face.name}</h3>}
          {face.subtitle && <i>{face.subtitle}</i>}
          {face.text && (
            <p>
              <Text markup={face.text} />
            </p>
          )}
          {face.fields?.map(([name, value]) => (
            <p key={name}>
              <b>{name}</b> <Text markup={value} />
            </p>
          ))}
          {face.source && <small>{face.source}</small>}
        </div>
      )}
    </article>
  );
}
