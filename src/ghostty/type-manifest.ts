interface BitField {
  lsb: number;
  width: number;
  arms?: Record<string, { bits: Record<string, BitField> }>;
}

interface TypeEntry {
  size: number;
  fields?: Record<string, { offset: number }>;
  values?: Record<string, number>;
  bits?: Record<string, BitField>;
}

/** Field offsets, and the struct's own size as `sizeOf`. */
export type Struct<Field extends string> = Record<Field | "sizeOf", number>;

export interface Bits {
  shift: number;
  mask: number;
}

/** Reads the output of `ghostty_type_json`. Each lookup throws with the name of what is missing. */
export class TypeManifest {
  readonly #types: Record<string, TypeEntry | undefined>;

  constructor(json: string) {
    this.#types = JSON.parse(json).types ?? {};
  }

  struct<Field extends string>(name: string, ...fields: Field[]): Struct<Field> {
    const type = this.#type(name);
    const layout: Record<string, number> = { sizeOf: type.size };
    for (const field of fields) {
      layout[field] = need(type.fields?.[field], `the field Ghostty${name}.${field}`).offset;
    }
    return layout as Struct<Field>;
  }

  enum<Member extends string>(name: string, ...members: Member[]): Record<Member, number> {
    const values: Record<string, number> = {};
    for (const member of members) values[member] = this.member(name, member);
    return values;
  }

  member(name: string, member: string): number {
    return need(this.#type(name).values?.[member], `the value Ghostty${name}.${member}`);
  }

  /** A field of the packed cell, or of one arm of its content. */
  cellBits(field: string, arm?: string, armField = ""): Bits {
    const outer = need(this.#type("Cell").bits?.[field], `the field GhosttyCell.${field}`);
    if (arm === undefined) return { shift: outer.lsb, mask: (1 << outer.width) - 1 };
    const inner = need(
      outer.arms?.[arm]?.bits[armField],
      `the field GhosttyCell.${field}.${arm}.${armField}`,
    );
    return { shift: outer.lsb + inner.lsb, mask: (1 << inner.width) - 1 };
  }

  #type(name: string): TypeEntry {
    return need(this.#types[`Ghostty${name}`], `the type Ghostty${name}`);
  }
}

function need<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw new Error(`it lacks ${what}`);
  return value;
}
