/** `solid` is filled on whole pixels, `smooth` is filled with soft edges, `line` is stroked. */
export type Ink = "solid" | "smooth" | "line";

/** SVG path data, placed in a row whose top is at y = 0. */
export interface Shape {
  ink: Ink;
  path: string;
  /** How much of the foreground is mixed into the background, if not all. */
  shade?: number;
}

export function rectangle(x: number, y: number, width: number, height: number): string {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

export function solid(path: string): Shape {
  return { ink: "solid", path };
}

/** The attributes that paint a path, for markup and for the DOM alike. */
export function inkAttributes(ink: Ink, color: string): Record<string, string> {
  if (ink === "line") return { fill: "none", stroke: color };
  return ink === "solid" ? { fill: color, "shape-rendering": "crispEdges" } : { fill: color };
}
