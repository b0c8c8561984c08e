// Lights up where on the felt dragged cards would land. It lies above the felt and is only moved and faded, so that
// passing from pile to pile paints nothing anew.

import type { Box } from "../layout/geometry";

export class Glow {
  private readonly element = document.createElement("div");

  constructor(parent: Element | null) {
    this.element.className = "glow";
    parent?.append(this.element);
  }

  /** Without a box it goes out. */
  show(box: Box | undefined): void {
    const { style } = this.element;
    style.opacity = box ? "1" : "0";
    if (!box) return;
    style.width = `${Math.round(box.width)}px`;
    style.height = `${Math.round(box.height)}px`;
    style.transform = `translate(${box.x}px, ${box.y}px)`;
  }

  remove(): void {
    this.element.remove();
  }
}
