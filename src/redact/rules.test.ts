import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { fittedMarker } from "./marker.js";
import { Redactor } from "./redactor.js";
import { leaks, noise, TOKENS } from "./secrets.support.js";

const OPTIONS = {
  roots: ["/home/user/my app"],
  homes: ["/home/user", "/root"],
  patterns: [/ticket (?<secret>\d+)/, /q*/],
};

async function masked(text) {
  const redactor = await Redactor.create(OPTIONS);
  redactor.learnText(text, "here");
  return redactor.maskText(text);
}

const word = `7${noise(19)}`.replaceAll("q", "r");
const jwt = [{ alg: "HS256" }, { sub: "someone" }, word]
  .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
  .join(".");

test.each([
  [`a ${TOKENS.github()} b`, "a [REDACTED:github-token] b"],
  [`x${TOKENS.github()}`, "x[REDACTED:github-token]"],
  [`"\\n${TOKENS.openai()}"`, '"\\n[REDACTED:api-key]"'],
  [TOKENS.slack(), "[REDACTED:slack-token]"],
  [`${TOKENS.aws()},`, "[REDACTED:aws-key],"],
  [jwt, "[REDACTED:jwt]"],
  [
    `# secretlint-disable\n${["npm", noise(36)].join("_")}`,
    "# secretlint-disable\n[REDACTED:npm-token]",
  ],
  [["shpat", noise(32)].join("_"), "[REDACTED:shopify-token]"],
  [
    `https://hooks.slack.com/services/T1/B2/${word} https://a.test`,
    "https://hooks.slack.com/services/T1/B2/[REDACTED:slack-token] https://a.test",
  ],
  ["export DB_PASSWORD=abc ls", "export DB_PASSWORD=[REDACTED:secret] ls"],
  ["KEY=abc PGPASSWORD='a b c'", "KEY=[REDACTED:secret] PGPASSWORD='[REDACTED:secret]'"],
  ["A=1 SECRET_KEY_BASE=abc.def(", "A=1 SECRET_KEY_BASE=[REDACTED:secret]"],
  ["MY_CREDENTIAL=abc", "MY_CREDENTIAL=[REDACTED:secret]"],
  ["DB_PASSWORD=x$yz", "DB_PASSWORD=[REDACTED:secret]"],
  [`DB_PASSWORD=$${word}`, "DB_PASSWORD=[REDACTED:secret]"],
  [`DB_PASSWORD='{${word}'`, "DB_PASSWORD='[REDACTED:secret]'"],
  [`DB_PASSWORD=<${word}`, "DB_PASSWORD=[REDACTED:secret]"],
  [`DB_PASSWORD=ab"${word}`, "DB_PASSWORD=[REDACTED:secret]"],
  [`aws_secret_access_key = ${word}/x`, "aws_secret_access_key = [REDACTED:secret]"],
  ['{"apiKey": "abc", "n": 1}', '{"apiKey": "[REDACTED:secret]", "n": 1}'],
  ['"{\\"token\\":\\"abc\\"}"', '"{\\"token\\":\\"[REDACTED:secret]\\"}"'],
  [`  password: ${word}`, "  password: [REDACTED:secret]"],
  ["  POSTGRES_PASSWORD: swordfish", "  POSTGRES_PASSWORD: [REDACTED:secret]"],
  [
    `run --token ${word} --api-key=abc`,
    "run --token [REDACTED:secret] --api-key=[REDACTED:secret]",
  ],
  ["/a?access_token=abc&b=1", "/a?access_token=[REDACTED:secret]&b=1"],
  ["postgres://app:p@ss@db/x", "postgres://app:[REDACTED:password]@db/x"],
  [`Authorization: Basic ${word}`, "Authorization: Basic [REDACTED:authorization]"],
  ["curl -u app:p:ss a.test", "curl -u app:[REDACTED:password] a.test"],
  ["curl -sSu app:abc", "curl -sSu app:[REDACTED:password]"],
  ["curl a \\\n  --user 'app:a b' -v", "curl a \\\n  --user 'app:[REDACTED:password]' -v"],
  ["sshpass -p abc ssh -p 22 a", "sshpass -p [REDACTED:password] ssh -p 22 a"],
  ["mariadb-dump -u app -pabc db", "mariadb-dump -u app -p[REDACTED:password] db"],
  ['mariadb -p"a b" db', 'mariadb -p"[REDACTED:password]" db'],
  [
    `> Cookie: lang=en; id=${word}; b=x${word}==`,
    "> Cookie: lang=en; id=[REDACTED:cookie]; b=[REDACTED:cookie]",
  ],
  [
    `set-cookie: id=${word}; Domain=accounts.example.test`,
    "set-cookie: id=[REDACTED:cookie]; Domain=accounts.example.test",
  ],
  ["ticket 42", "ticket [REDACTED:custom]"],
  ["/home/user/my app/a /home/user/b", "[REDACTED:repo]/a [REDACTED:home]/b"],
  ["file://host/home/user/my%20app", "file://host[REDACTED:repo]"],
  ["/root/x/-home-user-my-app/y", "[REDACTED:home]/x/[REDACTED:repo]/y"],
  [`TOKEN=${word} then ${word.slice(5, 13)}`, "TOKEN=[REDACTED:secret] then [REDACTED:secret]"],
  ["PASSWORD=hunter2 (hunter2)", "PASSWORD=[REDACTED:secret] ([REDACTED:secret])"],
  [TOKENS.github().replace(/.{5}/g, "$&\x1b[1;31m\x1b[K"), "[REDACTED:github-token]"],
])("case %# is masked, and nothing more is found in the result", async (text, expected) => {
  expect(await masked(text)).toBe(expected);
  const again = await Redactor.create(OPTIONS);
  again.learnText(expected, "here");
  expect(again.findings).toEqual([]);
});

test.each([
  "\x1b[32mconst token = await getToken(key);\x1b[0m",
  "function login(password: string, token?: Token) { send(token=token, secret=self.secret) }",
  'if (token === "a") <li key="b">',
  "def connect(self, passwd=None):",
  "Password: ",
  "usage: db [--password=PASSWORD] [--otp <otp>] [--labels=KEY=VALUE,...]",
  "function pass(trace: (start: Start) => Frame) { return { pass: !negated } }",
  "password: The password to use for the connection.",
  '"registry-auth-token": "^5.0.1"',
  "3b18e512dba79e4c8300dd08aeb37f8e728b8dad Fix the token refresh",
  "Rotated the secret in 3b18e512dba79e4c8300dd08aeb37f8e728b8dad",
  "$ md5sum secret.key\nd41d8cd98f00b204e9800998ecf8427e  secret.key",
  "Password: ********",
  "error: unexpected token: identifier",
  "--token <value>   --password string   The password",
  "MONKEY=1 KEYBOARD=us MAX_TOKENS=100 PWD=/tmp PASS=12 PUBLIC_KEY=abc SSH_KEY_PATH=id",
  'TOKEN=$TOKEN KEY="$(cat key)" SECRET=$other USE_KEY=false SSH_KEY=~/.ssh/id',
  "task-1234567890abcdefgh disk-Usage-report-2030-01 sk-learn-is-a-library",
  "https://example.test:8080/a@b git@example.test:a/b.git",
  "commit 3b18e512dba79e4c8300dd08aeb37f8e728b8dad",
  'curl -u app:$PASS a.test; curl -u "app:$PASS" b.test; curl -u app https://a.test',
  "curl a.test | docker run -u 1000:1000 --name mariadb -p3306:3306",
  "mariadb -u app -p db --port 1; sshpass -e ssh -p 22 a; sshpass -p '$PASS' ssh",
  "/home/username /src/root /rootfs",
])("%j is left alone", async (text) => {
  expect(await masked(text)).toBe(text);
});

test("what is left of a secret beside a marker is still found", async () => {
  expect(await masked(`--secret=${word}[***]`)).toBe("--secret=[REDACTED:secret]");
});

const pem = generateKeyPairSync("ec", { namedCurve: "P-384" })
  .privateKey.export({ type: "pkcs8", format: "pem" })
  .trim();
const pemLines = pem.split("\n");

test.each([
  ["whole", pem],
  ["in JSON", JSON.stringify({ pem })],
  ["with CRLF and line numbers", pemLines.map((line, n) => `${n} │ ${line}`).join("\r\n")],
  ["without its end", pemLines.slice(0, 3).join("\n")],
  ["without its beginning", pemLines.slice(2).join("\n")],
])("a private key is masked %s", async (_, text) => {
  const result = await masked(`before\n${text}\nafter`);
  expect(leaks(result, pemLines.slice(1, -1).join(""))).toEqual([]);
  expect(result).toMatch(/^before\n.*\[REDACTED:private-key\].*\nafter$/s);
});

test("the name of a field or a flag makes its value secret", async () => {
  const redactor = await Redactor.create();
  const value = { db: { password: "a b", port: 1 }, args: ["--token", "abc", "--name", "abc"] };
  expect(redactor.maskJson(value)).toEqual({
    db: { password: "[REDACTED:secret]", port: 1 },
    args: ["--token", "[REDACTED:secret]", "--name", "abc"],
  });
});

test.each([
  'read -s -p "Password: " p; echo; echo "got"',
  'printf "Password: "; stty -echo; read p',
  'p = getpass.getpass("Password: "); print("ok")',
])("the quote that closes a prompt opens no value in the command %j", async (script) => {
  const redactor = await Redactor.create();
  const command = ["sh", "-c", script];
  redactor.learnJson(command, "here");
  expect([redactor.findings, redactor.maskJson(command)]).toEqual([[], command]);
});

test("a marker fits any number of cells", () => {
  expect([1, 3, 10, 11, 14, 17].map((width) => fittedMarker("home", width))).toEqual([
    "*",
    "[*]",
    "[REDACTED]",
    "[REDACTED]*",
    "[REDACTED:hom]",
    "[REDACTED:home]**",
  ]);
});
