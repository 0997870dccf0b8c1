/**
 * Locators. `data` is a locator as a chain of links, `resolve` turns one and a grid into places,
 * and `Locator` is what a spec holds. `frames/` finds the boxes that a program drew, `text-search`,
 * `highlight` and `table` read a place, and `diagnosis` says why a search went as it did.
 */
export { locatorCode } from "./code.js";
export {
  checkLocatorData,
  type FilterOptions,
  type LocatorData,
  type LocatorLink,
  type PatternData,
  patternData,
  patternFrom,
  type RegionOptions,
} from "./data.js";
export { explainResolution, LocatorError, markedSpans, onlyPlace } from "./diagnosis.js";
export { isHighlighted } from "./highlight.js";
export { blockAround, buttonsOn, type Label, linesIn, sentenceOf, splitLabel } from "./labels.js";
export {
  isLocator,
  Locator,
  type LocatorClickOptions,
  type LocatorHost,
  type LocatorHoverOptions,
  locatorParts,
} from "./locator.js";
export { ANY_POINTER, asks, HELP_LINE, isHeading, menuIn } from "./menus.js";
export { contentSpans, ownSpans, type Pane, paneAround, panesIn, panesOf } from "./panes.js";
export {
  clickPoint,
  cropGrid,
  type Place,
  placeOf,
  placePositions,
  placeText,
  screenPlace,
} from "./place.js";
export { type Resolution, resolveLocator } from "./resolve.js";
export { Rows } from "./rows.js";
export { textEquals } from "./text-search.js";
