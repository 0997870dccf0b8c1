import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeScratchFolder } from "../../files/scratch-folder.js";

export interface Video {
  format: "mp4" | "webm";
  width: number;
  height: number;
  /** Frames a second. */
  rate: number;
}

// H.264 and VP9 as every browser plays them: even sizes, 4:2:0, and colours that say what they are.
const FILTERS = [
  "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p",
  // Newer versions take these two from the frames, and not from the options below.
  "setparams=color_primaries=bt709:color_trc=iec61966-2-1",
].join(",");
const COLORS = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
const ENCODINGS = {
  mp4: "-c:v h264 -preset veryfast -crf 18 -movflags +faststart",
  webm: "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -crf 24 -b:v 0",
};

function argumentsFor({ format, width, height, rate }: Video, output: string): string[] {
  const input = `-f rawvideo -pixel_format rgb0 -video_size ${width}x${height} -framerate ${rate}`;
  const options = `-v error ${input} -i pipe:0 -vf ${FILTERS} ${COLORS} ${ENCODINGS[format]}`;
  return [...options.split(" "), "-f", format, `file:${output}`];
}

async function runFfmpeg(args: string[], frames: AsyncIterable<Uint8Array>): Promise<void> {
  const child = spawn("ffmpeg", args, { stdio: ["pipe", "ignore", "pipe"] });
  await once(child, "spawn").catch((cause: NodeJS.ErrnoException) => {
    const reason = cause.code === "ENOENT" ? "there is none on PATH" : cause.message;
    throw new Error(`A video needs ffmpeg, and ${reason}. Install it, or export a GIF`, { cause });
  });
  let said = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    said = (said + text).slice(-1000);
  });
  const closed = once(child, "close");
  let unread = false;
  // If it stops reading, its own words say more than the broken pipe does.
  child.stdin.on("error", () => {});
  try {
    for await (const frame of frames) {
      unread = !!(await new Promise((resolve) => child.stdin.write(frame, resolve)));
      if (unread) break;
    }
  } catch (error) {
    child.kill("SIGKILL");
    throw error;
  } finally {
    child.stdin.end();
    await closed;
  }
  const { exitCode, signalCode } = child;
  if (exitCode === 0 && !unread) return;
  const how = exitCode === 0 ? "stopped early" : `failed (${signalCode ?? `exit ${exitCode}`})`;
  throw new Error(`ffmpeg ${how}${said.trim() && `: ${said.trim()}`}`);
}

/** Each frame is four bytes a pixel: red, green, blue, and one that is not read. */
export async function encodeVideo(
  frames: AsyncIterable<Uint8Array>,
  video: Video,
): Promise<Buffer> {
  // Not a pipe, since both containers go back to write their index.
  const folder = makeScratchFolder();
  try {
    const output = join(folder.path, "video");
    await runFfmpeg(argumentsFor(video, output), frames);
    return readFileSync(output);
  } finally {
    folder.remove();
  }
}
