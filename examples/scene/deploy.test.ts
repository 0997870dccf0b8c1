import { Session } from "ghostspec";
import { attachScenes, message, simplifyTraceContent, traceScene } from "ghostspec/scene";
import { expect, test } from "vitest";
import deployScene from "./.ghostspec-scene/deploy.js";

test("reads the recording", async () => {
  const trace = await traceScene(deployScene(), new URL("deploy.dump", import.meta.url));
  expect(simplifyTraceContent(trace)).toMatchObject([
    {
      state: "deploy(asking)",
      events: [{ options: [{ label: "staging" }, { label: "production" }] }],
    },
    { state: null, events: [message("deployed to staging")] },
  ]);
});

test("answers the real program", async () => {
  const options = { command: ["sh", "deploy.sh"], cwd: import.meta.dirname };
  await Session.open(options, async (session) => {
    const scenes = attachScenes(session, [deployScene()]);
    await scenes.waitFor("question_created");
    await scenes.answer({ type: "select", index: 1 });
    expect(await scenes.waitFor("message_created")).toEqual(message("deployed to production"));
  });
});
