// The messages between a player in a frame and the page around it, which lends it its address.

export type ToPage = { ghostspec: "ready" } | { ghostspec: "moved"; fragment: string };

export type ToPlayer =
  /** `page` is the address, without a fragment, that links should name. */
  | { ghostspec: "address"; page: string; fragment: string }
  | { ghostspec: "key"; key: string; shiftKey: boolean };
