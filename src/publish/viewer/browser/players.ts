import type { ToPage, ToPlayer } from "../../../player/embedding.js";

function tell(frame: HTMLIFrameElement, message: ToPlayer): void {
  // A sandboxed player has no origin to name.
  frame.contentWindow?.postMessage(message, "*");
}

/** Gives the page's address and arrow keys to one of its players: the one last used. */
export function connectPlayers(): void {
  const frames = [...document.querySelectorAll("iframe")];
  let current = frames.find((frame) => "current" in frame.dataset) ?? frames[0];
  const pageOf = (frame: HTMLIFrameElement): string => location.origin + frame.dataset.page;
  const namesTime = (): boolean => new URLSearchParams(location.hash.slice(1)).has("t");
  const sendAddress = (frame: HTMLIFrameElement): void => {
    const fragment = frame === current ? location.hash : "";
    tell(frame, { ghostspec: "address", page: pageOf(frame), fragment });
  };
  const follow = (): void => {
    if (!current || !namesTime()) return;
    // That also loads a frame which was waiting to come into view.
    current.scrollIntoView({ block: "nearest" });
    sendAddress(current);
  };

  addEventListener("message", ({ source, data }: MessageEvent<ToPage | null>) => {
    const frame = frames.find(({ contentWindow }) => contentWindow === source);
    if (frame && data?.ghostspec === "ready") {
      sendAddress(frame);
      if ("alone" in frame.dataset) frame.focus({ preventScroll: true });
    } else if (frame && data?.ghostspec === "moved") {
      current = frame;
      history.replaceState(
        null,
        "",
        Object.assign(new URL(pageOf(frame)), { hash: data.fragment }),
      );
    }
  });
  addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    if (!current || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      tell(current, { ghostspec: "key", key, shiftKey });
    }
  });
  addEventListener("hashchange", follow);
  follow();
}
