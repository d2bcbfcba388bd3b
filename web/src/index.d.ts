import type { BinderyViewerElement } from "./bindery.js";

export * from "./bindery.js";
export type * from "./types.js";

declare global {
  interface HTMLElementTagNameMap {
    "bindery-viewer": BinderyViewerElement;
  }
}
