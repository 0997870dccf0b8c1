/** A promise that knows whether anyone has taken its outcome. */
export class Watched<Value> extends Promise<Value> {
  observed = false;

  static override get [Symbol.species](): PromiseConstructor {
    return Promise;
  }

  /** Follows `source`. A rejection goes to `onRejected`, and is never reported as unhandled. */
  static over<Value>(
    source: PromiseLike<Value>,
    onRejected: (error: unknown, watched: Watched<Value>) => void,
  ): Watched<Value> {
    const watched: Watched<Value> = new Watched<Value>((resolve, reject) => {
      source.then(resolve, (error) => {
        Promise.prototype.then.call(watched, undefined, () => {});
        onRejected(error, watched);
        reject(error);
      });
    });
    return watched;
  }

  // biome-ignore lint/suspicious/noThenProperty: a promise, which notes that it was awaited
  override then<Fulfilled = Value, Rejected = never>(
    onFulfilled?: ((value: Value) => Fulfilled | PromiseLike<Fulfilled>) | null,
    onRejected?: ((reason: unknown) => Rejected | PromiseLike<Rejected>) | null,
  ): Promise<Fulfilled | Rejected> {
    this.observed = true;
    return super.then(onFulfilled, onRejected);
  }
}
