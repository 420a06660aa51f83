// The types of what a board's module is given. They are for tsc: no page loads this file.

/** @import { Nodes, Odds } from "../kit/types.js" */

/**
 * A legal move, with whatever `Board.describe` adds.
 * @typedef {{ key: string, kind: string, label: string, card: string | null, target: number,
 *   data: string | number | null, odds: Odds[], note?: string } & Record<string, any>} Move
 */

/**
 * One seat's view, with the game's own keys. A spectator's seat is null.
 * @typedef {{ seat: number | null, to_move: number | null, turns: number, over: boolean,
 *   winners: number[], scores: number[], names: string[] } & Record<string, any>} View
 */

/**
 * @typedef {{ turn: number, step: number, id: string, kind: string, seat: number, text: string, dice?: number[] }
 *   & Record<string, any>} LogEntry
 */

/** @typedef {Record<string, unknown>} Attributes */

/**
 * The `t` of a board's module, which scene.js makes and describes.
 * @typedef {object} Scene
 * @property {View} view
 * @property {Record<string, any>} notes
 * @property {number | null} seat
 * @property {number[]} colours
 * @property {number[]} people
 * @property {Move[]} moves
 * @property {Set<string>} drawn
 * @property {Move | undefined} focus
 * @property {LogEntry[]} log
 * @property {LogEntry[]} fresh
 * @property {Odds[]} forecast
 * @property {Record<string, any>} ui
 * @property {(changes: Record<string, unknown>) => void} set
 * @property {(fields: Partial<Move>) => Move | undefined} find
 * @property {(move: Move | undefined, label?: string) => Attributes} move
 * @property {(label: string, ui: Record<string, unknown>, moves?: Move[]) => Attributes} step
 * @property {(move: Move | undefined, label?: string) => Nodes} button
 * @property {(moves: Move[]) => void} covers
 * @property {boolean} narrow
 * @property {(nodes: Nodes) => Nodes} atHand
 */

/**
 * What a board's module exports.
 * @typedef {object} Board
 * @property {(t: Scene) => Nodes} board
 * @property {(t: Scene) => Nodes} [hand]
 * @property {(face: number) => Nodes} [die]
 */

export {};
