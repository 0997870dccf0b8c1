import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, onTestFinished } from "vitest";
import { testInBrowser } from "../../browser.support.js";
import { ROOT, scratchDirectory } from "../../files.support.js";
import { overflow, PHONES, phone, rows } from "../../player/player.support.js";
import { HOSTILE } from "../../render/samples.support.js";
import "../../runners/vitest/index.js";
import { nodeProgram } from "../../scene/scene.support.js";
import { withWeb } from "./web.support.js";

const question = (page, text) => page.getByRole("group", { name: text });

testInBrowser("a page answers Inquirer's menu, text field and password", async (page) => {
  const program = nodeProgram(`const hostile = ${JSON.stringify(HOSTILE)};
    const drink = await inquirer.select({ message: hostile, choices: ["tea", hostile, "milk"] });
    const name = await inquirer.input({ message: "Name?" });
    const word = await inquirer.password({ message: "Word?", mask: true });
    console.log("got", drink, name, word === "open" + "sesame");`);
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await withWeb(["exec", "--web", ...program], { cwd: ROOT }, async (url, session) => {
    await page.goto(url);
    const options = question(page, HOSTILE).locator(".options button");
    await options.first().waitFor();
    expect(await options.allInnerTexts()).toEqual(["tea", HOSTILE, "milk"]);
    expect((await rows(page))[0]).toBe(`? ${HOSTILE}`);
    await options.last().click();
    await question(page, "Name?").locator("input[type=text]").fill("Zoë");
    await page.keyboard.press("Enter");
    await question(page, "Word?").locator("input[type=password]").fill("opensesame");
    await page.getByRole("button", { name: "Send" }).click();
    await expect(session).toExitCleanly();
    await expect(session).toShow("got milk Zoë true");
  });
  await page.getByText("Exited with code 0").waitFor();
  expect(await rows(page)).toContain("got milk Zoë true");
  expect(await page.content()).not.toContain("opensesame");
  expect([await page.locator("img, input").count(), complaints]).toEqual([0, []]);
});

testInBrowser("a phone runs a shell's command, and reads its messages", async (desktop) => {
  const page = await phone(desktop, PHONES.narrow);
  const settings = { cwd: scratchDirectory(), environment: { PS1: "$ " } };
  await withWeb(["exec", "--web", "sh"], settings, async (url, session) => {
    await page.goto(url);
    await page.getByLabel("Answer").fill("echo '<b>'bold");
    await page.getByRole("button", { name: "Send" }).tap();
    const log = page.getByRole("log");
    await log.getByText("<b>bold").waitFor();
    expect(await log.locator("li").allInnerTexts()).toEqual(["$ echo '<b>'bold", "<b>bold"]);
    expect(await overflow(page)).toBe(0);
    await page.getByLabel("Answer").fill("exit 3");
    await page.getByRole("button", { name: "Send" }).tap();
    await page.getByText("Exited with code 3").waitFor();
    await expect(session).toExitWith(3);
  });
});

/** A tunnel to a port, which can be cut and mended. */
async function tunnelTo(port) {
  const sockets = [];
  const tunnel = { open: true };
  const server = createServer((near) => {
    if (!tunnel.open) return void near.destroy();
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  tunnel.cut = () => {
    tunnel.open = false;
    for (const socket of sockets.splice(0)) socket.destroy();
  };
  onTestFinished(() => {
    tunnel.cut();
    server.close();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(tunnel, { port: server.address().port });
}

const TWO_QUESTIONS = ["sh", "-c", "printf 'One? [y/N] '; read a; printf 'Two? [y/N] '; read b"];

testInBrowser("a page that was cut off offers no answer, and catches up", async (page) => {
  await withWeb(["exec", "--web", ...TWO_QUESTIONS], {}, async (url, session) => {
    const address = new URL(url);
    const tunnel = await tunnelTo(Number(address.port));
    address.port = tunnel.port;
    await page.goto(address.href);
    await question(page, "One?").waitFor();
    tunnel.cut();
    await page.getByText("Reconnecting").waitFor();
    expect(await page.getByRole("button", { name: "Yes" }).isDisabled()).toBe(true);
    await page.getByLabel("Answer").fill("y");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText("not connected to ghostspec").waitFor();
    await session.type("n\n");
    await session.waitFor("Two?");
    tunnel.open = true;
    await question(page, "Two?").waitFor();
    expect((await rows(page))[0]).toBe("One? [y/N] n");
    expect(await page.getByRole("alert").textContent()).toBe("");
    expect(await page.getByLabel("Answer").inputValue()).toBe("y");
    await page.getByRole("button", { name: "Yes" }).click();
    await expect(session).toExitCleanly();
  });
});

testInBrowser("a read-only page has nothing to answer with", async (page) => {
  await withWeb(["exec", "--web-read-only", ...TWO_QUESTIONS], {}, async (url) => {
    await page.goto(url);
    expect(await question(page, "One?").getByText("Yes").isDisabled()).toBe(true);
    expect(await page.getByRole("status").innerText()).toBe("Live, read-only");
    expect(await page.locator("input, .keys").count()).toBe(0);
  });
});
