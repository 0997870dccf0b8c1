/** The functions of libghostty-vt that ghostspec calls. A build without one is refused on load. */
export const FUNCTION_NAMES = [
  "ghostty_type_json",
  "ghostty_wasm_alloc",
  "ghostty_wasm_free",
  "ghostty_terminal_new",
  "ghostty_terminal_free",
  "ghostty_terminal_resize",
  "ghostty_terminal_set",
  "ghostty_terminal_get",
  "ghostty_terminal_vt_write",
  "ghostty_terminal_scroll_viewport",
  "ghostty_terminal_grid_ref",
  "ghostty_grid_ref_cell",
  "ghostty_grid_ref_row",
  "ghostty_grid_ref_graphemes",
  "ghostty_grid_ref_hyperlink_uri",
  "ghostty_render_state_new",
  "ghostty_render_state_free",
  "ghostty_render_state_update",
  "ghostty_render_state_clean",
  "ghostty_render_state_get",
  "ghostty_render_state_row_iterator_new",
  "ghostty_render_state_row_iterator_next",
  "ghostty_render_state_row_iterator_next_dirty",
  "ghostty_render_state_row_get",
  "ghostty_render_state_row_cells_new",
  "ghostty_render_state_row_cells_select",
  "ghostty_render_state_row_cells_get",
  "ghostty_key_encoder_new",
  "ghostty_key_encoder_setopt",
  "ghostty_key_encoder_setopt_from_terminal",
  "ghostty_key_encoder_encode",
  "ghostty_key_event_new",
  "ghostty_key_event_set_action",
  "ghostty_key_event_set_key",
  "ghostty_key_event_set_mods",
  "ghostty_key_event_set_consumed_mods",
  "ghostty_key_event_set_utf8",
  "ghostty_key_event_set_unshifted_codepoint",
  "ghostty_mouse_encoder_new",
  "ghostty_mouse_encoder_setopt",
  "ghostty_mouse_encoder_setopt_from_terminal",
  "ghostty_mouse_encoder_encode",
  "ghostty_mouse_event_new",
  "ghostty_mouse_event_set_action",
  "ghostty_mouse_event_set_button",
  "ghostty_mouse_event_clear_button",
  "ghostty_mouse_event_set_mods",
  "ghostty_mouse_event_set_position",
  "ghostty_focus_encode",
  "ghostty_paste_encode",
  "ghostty_unicode_grapheme_width",
] as const;

export const OTHER_EXPORT_NAMES = ["memory", "__indirect_function_table", "ghostty_row_get"];

/** Pointers, handles, enums and booleans all cross as numbers. */
export type Exports = Record<(typeof FUNCTION_NAMES)[number], (...args: number[]) => number> & {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  ghostty_row_get(row: bigint, data: number, out: number): number;
};
