import type { YamlValue } from "../files/yaml-value.js";

/** Variables are put in after parsing, so that their values stay text. */
export function expanded(value: YamlValue): string {
  return value
    .textAsTyped()
    .replace(/\$\{([A-Za-z_]\w*)(?::([^}]*))?\}/g, (_, name: string, preset?: string) => {
      const found = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
      const advice = `Set it, or give a default as in \${${name}:default}`;
      return (found || (preset ?? found)) ?? value.fail(`${name} is not set. ${advice}`);
    });
}
