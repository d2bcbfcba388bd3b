import type { BinderyViewerElement } from "./bindery.js";

export * from "./bindery.js";
export type * from "./types.js";

/** Each reflects the attribute of that name. */
declare module "./element.js" {
  interface BinderyViewerElement
    extends Record<"src" | "alt" | "poster" | "loading" | "reveal" | "touchAction" | "animationName" | "variantName", string>,
      Record<"environmentImage" | "skyboxImage" | "toneMapping" | "shadowIntensity" | "fieldOfView", string>,
      Record<"cameraOrbit" | "cameraTarget" | "minCameraOrbit" | "maxCameraOrbit", string>,
      Record<"rotationPerSecond" | "autoRotateDelay", string>,
      Record<"autoplay" | "autoRotate" | "disableZoom" | "disablePan" | "disableTap", boolean> {}
}

declare global {
  interface HTMLElementTagNameMap {
    "bindery-viewer": BinderyViewerElement;
  }
}
