// What the WebAssembly module takes and gives. `tools/web/src/player.rs` is the other side.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedFile {
  path: string;
  bytes: Bytes;
}

/** A program, and how it is to run. Without files, `name` is a built-in's. */
export interface Title {
  name: string;
  files: NamedFile[];
  start: string;
  arguments: string[];
  options: [string, string][];
  drives: [string, NamedFile][];
  script: NamedFile | null;
}

/** A `.x68save` or a snapshot in the browser's store. Writing one without a file removes it. */
export interface StoredRecord {
  key: string;
  name: string;
  file: Bytes | null;
  written?: number;
}

export interface Picture {
  width: number;
  height: number;
  aspect: number;
  top: number;
  rows: Bytes;
}

export interface End {
  status: number;
  isCrash: boolean;
  report: string | null;
  screenText: string;
}

export interface Status {
  frame: number;
  cycles: number;
  seconds: number;
  end: End | null;
  isBooted: boolean;
  floppies: string[];
  drives: (number | null)[];
  keysAreJoystick: boolean;
  isRecorded: boolean;
  id: string | null;
}

export type Input =
  | { kind: "keyDown"; code: string; key: string; alt: boolean; repeat: boolean }
  | { kind: "keyUp"; code: string }
  | { kind: "blur" }
  | { kind: "screenKey"; name: string; down: boolean }
  | { kind: "screenPad"; code: string; key: string; down: boolean }
  | { kind: "pointAt" | "moveBy"; x: number; y: number }
  | { kind: "mouseButton"; right: boolean; down: boolean }
  | { kind: "padButton"; pad: number; button: number; down: boolean }
  | { kind: "padAxis"; pad: number; axis: number; at: number }
  | { kind: "padGone"; pad: number };

type None = Record<string, never>;
type Stored = { stored: StoredRecord[] };

/** Each request's arguments and its reply. */
export interface Requests {
  listedPaths: [{ file: NamedFile }, string[]];
  choices: [{ title: Title } & Stored, string[]];
  start: [{ title: Title; date: string; mark: string } & Stored, null];
  quit: [None, null];
  game: [object, unknown];
  addFloppies: [{ files: NamedFile[] } & Stored, [drive: number, number: number] | null];
  beginSaving: [None, string[]];
  mergeSaves: [Stored, StoredRecord[]];
  endSaving: [{ isStored: boolean }, null];
  exportSaves: [Stored, { file: Bytes; leftOut: string[] }];
  splitSaves: [{ file: Bytes }, StoredRecord[]];
}

/** The same for those to a game, which all give null if there is none. */
export interface GameRequests {
  tick: [{ isHeard: boolean }, { sound: Bytes | null; due: number | null; notices: string[] }];
  nextFrame: [None, null];
  setPace: [{ isPaused: boolean; isFast: boolean }, null];
  picture: [None, Picture];
  status: [None, Status];
  /** Gives the name of the action, if it is a hotkey. */
  input: [Input, string];
  setJoystickKeys: [{ on: boolean }, null];
  rewind: [None, null];
  snapshot: [None, Bytes];
  restore: [{ file: Bytes }, null];
  recording: [None, string];
  reset: [None, null];
  insert: [{ drive: number; number: number | null }, null];
  nextFloppy: [{ drive: number }, number];
}

/** What the worker tells the page unasked. */
export interface Events {
  picture: Picture;
  status: Status;
  notice: string;
  /** Whether a save has yet to be stored, and why the store has refused it. */
  saving: { isWaiting: boolean; failure: Failure | null };
  /** The module has stopped for good, with this message. */
  failed: string;
}

export interface Failure {
  name: string;
  message: string;
}

export interface Exports {
  memory: WebAssembly.Memory;
  x68kit_clear(): void;
  x68kit_add(length: number): number;
  x68kit_address(buffer: number): number;
  x68kit_length(buffer: number): number;
  x68kit_request(now: number): number;
  x68kit_play(followsOn: boolean, devicePeriod: number): number;
  x68kit_listen(count: number, rate: number): number;
}

declare global {
  interface Navigator {
    keyboard?: { lock(codes: string[]): Promise<void> };
  }

  // An audio worklet's scope, which TypeScript's libraries lack.
  const sampleRate: number;
  class AudioWorkletProcessor {
    readonly port: MessagePort;
  }
  function registerProcessor(name: string, processor: new (options: never) => object): void;
}
