import { expect, test } from "vitest";
import { Secrets } from "./secrets.js";

const secretValuesIn = (variables) => new Secrets([variables]).values;

test.each([
  ["API_KEY", "k9Xq2LmZ7vRt4WbN8cYd"],
  ["DB_PASSWORD", "swordfish"],
  ["PGPASSWORD", "correct horse"],
  ["TOKEN", "plum-jam"],
  ["GITHUB_TOKEN", "abcdef"],
  ["AWS_SECRET_ACCESS_KEY", "/JalrXUtnFEMI/K7MDENG/bPxRfiCYzq8Lw2vNc5"],
  ["DEPLOY_KEY", "opensesame"],
  ["STRIPE_KEY", "hiddenV4lue9Xk2"],
  ["SIM_PIN", "4821"],
  ["npm_config__authToken", "0f3c9a7be21d4c58"],
])("%s=%s is secret", (name, value) => {
  expect(secretValuesIn({ [name]: value })).toEqual([value]);
});

test.each([
  ["USE_TOKEN", "1"],
  ["SECRET", "true"],
  ["PASSWORD", "disabled"],
  ["API_KEY", ""],
  ["GOOGLE_APPLICATION_CREDENTIALS", "/home/me/key9.json"],
  ["SSH_PRIVATE_KEY", "~/.ssh/id_ed25519"],
  ["SSH_AUTH_SOCK", "/tmp/ssh-Xq2LmZ7vRt4W/agent.12"],
  ["PWD", "/work/k9Xq2LmZ7vRt4WbN"],
  ["TOKEN_BUDGET", "200000"],
  ["MAX_TOKENS", "4096"],
  ["TOKEN_TTL", "3600s"],
  ["QUIT_KEY", "Ctrl+q"],
  ["STORAGE_KEY", "preferences"],
  ["OAUTH_TOKEN_URL", "https://example.com/oauth/token"],
  ["PASSWORD_STORE_DIR", "vault"],
  ["COMMIT", "41bd388f0c9a7be21d4c58a0f3c9a7be21d4c58a"],
])("%s=%s is ordinary", (name, value) => {
  expect(secretValuesIn({ [name]: value })).toEqual([]);
});

test("of an address, only the password and the random parts are secret", () => {
  const variables = {
    DATABASE_URL: "postgres://app:s3cr3t-pw@db.example.com/shop",
    WEBHOOK_SECRET: "https://hooks.example.com/services/k9Xq2LmZ7vRt4WbN",
  };
  expect(secretValuesIn(variables)).toEqual(["s3cr3t-pw", "k9Xq2LmZ7vRt4WbN"]);
});
