/** A person's own terminal, while it is attached. */
export interface AttachedTerminal {
  /** Ends when they detach. */
  keys: AsyncIterable<Uint8Array>;
  /** Resolves once the sequences are on their way. */
  paint(sequences: string): Promise<void>;
}

/** Whoever made a call. */
export interface Caller {
  /** Aborts when they no longer want the reply. */
  signal: AbortSignal;
  terminal?: AttachedTerminal;
}
