import { Session } from "ghostspec";

await Session.open({ columns: 80, rows: 24 }).close();
