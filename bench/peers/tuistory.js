export { launchTerminal } from "tuistory";
