import { TIME_HINT } from "../recording/time.js";
import { button, html } from "./dom.js";
import type { ToPage, ToPlayer } from "./embedding.js";
import { fragmentOf, goToFragment } from "./moment.js";
import type { Playback } from "./playback.js";

/** Safari refuses more than 100 changes of the address in 30 seconds. These allow 95. */
const [UPDATE_INTERVAL, BURST] = [400, 20];
const MESSAGE_TIME = 4000;

function tellPage(message: ToPage): void {
  if (parent !== window) parent.postMessage(message, "*");
}

/** Follows the address, keeps it at the current moment, and copies it. */
export class Address {
  /** Says what became of a copy, or of an address. */
  readonly message = html("div", { class: "toast", role: "status" });
  readonly #playback: Playback;
  readonly #origin: number;
  #page = location.href.replace(/#.*/s, "");
  #written = "";
  /** Recent changes of the address. One is forgotten in each interval. */
  #changes = 0;
  #messageTimer = 0;

  constructor(playback: Playback, origin: number) {
    this.#playback = playback;
    this.#origin = origin;
  }

  start(): void {
    this.#follow(location.hash);
    addEventListener("hashchange", () => this.#follow(location.hash));
    addEventListener("message", ({ source, data }: MessageEvent<ToPlayer | null>) => {
      if (source !== parent) return;
      if (data?.ghostspec === "key") dispatchEvent(new KeyboardEvent("keydown", data));
      if (data?.ghostspec !== "address") return;
      this.#page = data.page;
      this.#follow(data.fragment);
    });
    // Later, so that a move which came from the address is not written back over it.
    this.#playback.onChange(() => queueMicrotask(() => this.#write()));
    tellPage({ ghostspec: "ready" });
  }

  async copy(): Promise<void> {
    const link = this.#page + fragmentOf(this.#playback);
    try {
      await navigator.clipboard.writeText(link);
      this.#say("Link copied");
    } catch {
      // A page that came over plain HTTP, or lies in another's frame, has no clipboard.
      const field = html("input", { readonly: "", value: link, "aria-label": "Link" });
      const dialog = html("dialog", { class: "link", "aria-label": "Copy this link" }, field);
      dialog.append(button("Close", () => dialog.close()));
      dialog.addEventListener("close", () => dialog.remove());
      document.body.append(dialog);
      dialog.showModal();
      field.select();
    }
  }

  #follow(fragment: string): void {
    if (!goToFragment(this.#playback, fragment, this.#origin)) {
      this.#say(`The time in the address cannot be read. ${TIME_HINT}`);
    }
    this.#written = fragmentOf(this.#playback);
  }

  #write(): void {
    const fragment = fragmentOf(this.#playback);
    const allowed = this.#playback.playing ? 1 : BURST;
    if (this.#changes >= allowed || fragment === this.#written) return;
    this.#written = fragment;
    if (this.#changes++ === 0) this.#forgetChange();
    tellPage({ ghostspec: "moved", fragment });
    history.replaceState(null, "", location.href.replace(/#.*/s, "") + fragment);
  }

  #forgetChange(): void {
    setTimeout(() => {
      if (--this.#changes > 0) this.#forgetChange();
      this.#write();
    }, UPDATE_INTERVAL);
  }

  #say(text: string): void {
    this.message.textContent = text;
    clearTimeout(this.#messageTimer);
    this.#messageTimer = window.setTimeout(() => this.message.replaceChildren(), MESSAGE_TIME);
  }
}
