// The server's few plain requests.

import type { Failure } from "../protocol";

/** Its message is for the player. */
export class Refusal extends Error {}

export async function call<T>(route: string, body?: object): Promise<T> {
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`api/${route}`, body ? post : {});
  const answer: unknown = await response.json();
  if (!response.ok) throw new Refusal((answer as Failure).error);
  return answer as T;
}

export function explain(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  return "The table cannot be reached. Check your connection, and try again.";
}
