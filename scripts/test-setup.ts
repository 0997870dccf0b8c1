// Specs that start the CLI or a child process run the built package.
export { bundle as setup } from "./bundle.js";
