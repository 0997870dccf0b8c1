// Each adapter imports this, so that it runs before the libraries that a spec imports next.
import { forceChalk, forceColor } from "../session/memory/color.js";

forceColor(process.env);
forceChalk();
