// Modules that the build makes, and one that has no types of its own.

declare module "#layout" {
  const layout: {
    enums: Record<string, Record<string, string>>;
    structs: Record<string, { size: number; fields: Record<string, [offset: number, type: string]> }>;
    handles: string[];
    /** The result's type, and then each parameter's. */
    functions: Record<string, string[]>;
  };
  export default layout;
}

declare module "#viewer" {
  export default function start(settings: object): Promise<any>;
}

declare module "#graffiti" {
  export default function start(settings: object): Promise<any>;
}

declare module "#bindless" {
  export default function start(settings: object): Promise<any>;
}

declare module "draco3d/draco_decoder_nodejs.js" {
  export default function start(settings: object): Promise<any>;
}

/** Only workers have it, and the DOM's declarations lack it. */
declare class FileReaderSync {
  readAsText(blob: Blob): string;
}
