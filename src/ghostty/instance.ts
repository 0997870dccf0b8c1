import { EffectRelay } from "./effects.js";
import { Heap } from "./heap.js";
import { InputEncoder } from "./input-encoder.js";
import { currentBuild } from "./load.js";
import { Stage } from "./stage.js";

const MAX_IDLE = 4;
/** Memory never shrinks, so an instance that grew past this is left to the collector. */
const MAX_IDLE_BYTES = 8 * 1024 * 1024;

const idle: Instance[] = [];

/**
 * A WASM instance, and the handles that outlive a terminal in it. It holds one terminal at a
 * time, so a trap or a stray write cannot reach another.
 */
export class Instance {
  readonly heap: Heap;
  readonly effects: EffectRelay;
  readonly stage: Stage;
  readonly rowIterator: number;
  readonly rowCells: number;
  #input: InputEncoder | undefined;

  private constructor() {
    const build = currentBuild();
    const exports = build.instantiate();
    this.heap = new Heap(exports, build.abi);
    this.effects = new EffectRelay(this.heap);
    this.stage = new Stage(this.heap);
    this.rowIterator = this.heap.create(
      exports.ghostty_render_state_row_iterator_new,
      "a row iterator",
    );
    this.rowCells = this.heap.create(exports.ghostty_render_state_row_cells_new, "a cell iterator");
  }

  static acquire(): Instance {
    return idle.pop() ?? new Instance();
  }

  get input(): InputEncoder {
    this.#input ??= new InputEncoder(this.heap);
    return this.#input;
  }

  /** Only for an instance that never trapped, once its terminal is freed. */
  release(): void {
    this.effects.target = null;
    if (idle.length < MAX_IDLE && this.heap.bytes.length <= MAX_IDLE_BYTES) idle.push(this);
  }
}
