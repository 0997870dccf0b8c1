export type { Channel, ChannelFrame, ChannelHost } from "./channel.js";
export { dumpChannel } from "./dump-channel.js";
export { type ExecOptions, exec } from "./exec.js";
export type { TerminalSettings } from "./settings.js";
export { socketChannel } from "./socket-channel.js";
export { type WebChannelOptions, webChannel } from "./web/web-channel.js";
