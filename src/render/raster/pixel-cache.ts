/** 64 MB. */
const MAX_PIXELS = 16_000_000;

/** Keeps the images that were used last. */
export class PixelCache {
  /** In order of last use. */
  readonly #images = new Map<string, Uint32Array>();
  #pixels = 0;

  get(key: string, draw: () => Uint32Array): Uint32Array {
    let image = this.#images.get(key);
    if (!image) {
      image = draw();
      for (const [oldest, { length }] of this.#images) {
        if (this.#pixels + image.length <= MAX_PIXELS) break;
        this.#images.delete(oldest);
        this.#pixels -= length;
      }
      this.#pixels += image.length;
    }
    this.#images.delete(key);
    this.#images.set(key, image);
    return image;
  }
}
