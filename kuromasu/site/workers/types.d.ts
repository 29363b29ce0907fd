interface SiteFile {
  /** Where the host has it. */
  from: string;
  /** The SHA-256 of what the host sends, in Base64. */
  hash: string;
  /** The bytes that the host sends. */
  size: number;
  type: string;
  /** Whether it is compressed with xz. */
  isPacked: boolean;
}

declare const BUILD: { version: string; pagePolicy: string; workerPolicy: string; files: Record<string, SiteFile> };

/** What an operation of the media worker gives: a value for JSON, and any bytes. */
interface MediaResult {
  value?: unknown;
  data?: Uint8Array<ArrayBuffer> | Blob;
}

/** Draws a picture or a frame, so that it fills this rectangle of a canvas. */
type Painter = (
  context: OffscreenCanvasRenderingContext2D,
  x: number,
  y: number,
  width: number,
  height: number,
) => void;

/** Something that the media worker holds until the request ends. */
interface Held {
  close(): unknown;
}
