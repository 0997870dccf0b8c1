// The script of an item's page.
import { rememberOpened } from "./opened.js";
import { connectPlayers } from "./players.js";

rememberOpened();
connectPlayers();
