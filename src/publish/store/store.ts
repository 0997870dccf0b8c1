/** Objects by key. A key is names of letters, digits, `.`, `_` and `-`, joined by slashes. */
export interface Store {
  /** The directory or `s3://` URL, for messages. */
  readonly location: string;
  /** `null` only when the store works and has no such object. */
  get(key: string): Promise<Buffer | null>;
  /** Whole or not at all. */
  put(key: string, bytes: Uint8Array): Promise<void>;
  /** The names of the objects directly in a folder, sorted. */
  list(folder: string): Promise<string[]>;
}
