// What can be drawn of a position, and which of those spots a move touches. It all comes from comparing the fields
// before and after, so it knows no game.

import type { Makeup, Move } from "../protocol.ts";

const MOST_TOKENS = 100;
const MOST_CELLS = 1024;
const MOST_FIGURES = 40;

interface Named {
  /** The start of the names of its spots. */
  id: string;
  field: string;
}

export interface Heap extends Named {
  size: number;
  isSorted: boolean;
}

/** A row is a board of one line. */
export interface Board extends Named {
  cells: string[][];
}

export type Figure = Heap | Board;

/** One way to make a move by clicking. */
export interface Gesture {
  /** The move's index. */
  move: number;
  /** The spots that pick it. */
  keys: string[];
  /** The spots that it changes. */
  touched: string[];
}

export const isHeap = (figure: Figure): figure is Heap => "size" in figure;
export const spot = (figure: Figure, ...where: (number | "more")[]): string => [figure.id, ...where].join(":");

const partsOf = (position: Makeup): Makeup[] => position.parts ?? [position];
const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, step) => from + step);
const isSmall = (value: unknown): value is number | string | boolean =>
  Number.isSafeInteger(value) || typeof value === "string" || typeof value === "boolean";

function figuresOfPart({ fields, heaps, unordered }: Makeup, part: number): Figure[] {
  return Object.entries(fields ?? {}).flatMap(([field, value]): Figure[] => {
    const named = { id: `${part}:${field}`, field };
    if (heaps?.includes(field)) {
      const isSorted = unordered?.includes(field) ?? false;
      if (!Array.isArray(value)) return [{ ...named, isSorted, size: value as number }];
      return (value as number[]).map((size, at) => ({
        id: `${named.id}:${at}`,
        field: `heap ${at + 1}`,
        isSorted,
        size,
      }));
    }
    if (typeof value === "string") return [{ ...named, cells: [Array.from(value)] }];
    if (Array.isArray(value) && value.every(isSmall)) return [{ ...named, cells: [value.map(String)] }];
    const { type, rows = [] } = value as { type?: string; rows?: string[] };
    return type === "grid" ? [{ ...named, cells: rows.map((row) => Array.from(row)) }] : [];
  });
}

/** For each part. There are none if the position is too large to draw. */
export function figuresOf(position: Makeup): Figure[][] {
  const parts = partsOf(position).map(figuresOfPart);
  const fits = (own: Figure): boolean =>
    isHeap(own) ? own.size <= MOST_TOKENS : own.cells.flat().length <= MOST_CELLS;
  return parts.flat().length <= MOST_FIGURES && parts.flat().every(fits) ? parts : [];
}

export function gesturesOf(position: Makeup, moves: Move[]): Gesture[] {
  const [parts, figures] = [partsOf(position), figuresOf(position)];
  return moves.flatMap((move, index) => {
    const [moved, all] = [parts[move.part], partsOf(move)];
    const after = all.slice(move.part, all.length - (parts.length - move.part - 1)).flatMap(figuresOfPart);
    const sizes = after.filter(isHeap).map((own) => own.size);
    // A move is listed once, though it can be made in any equal part.
    const alike = figures.filter((_, at) => parts[at]?.text === moved?.text);
    return alike
      .flatMap((before) => {
        const cells = before.flatMap((own) => (isHeap(own) ? [] : changedCells(own, after)));
        const ways = heapWays(before.filter(isHeap), sizes);
        return ways.map((way) => ({ move: index, keys: [...way.keys, ...cells], touched: [...way.touched, ...cells] }));
      })
      .filter((gesture) => gesture.keys.length);
  });
}

type Way = Omit<Gesture, "move">;

/** A heap is picked by the first token that goes, or where it is only split, by the first of the second piece. */
function cut(heap: Heap, left: number, right = 0): Way {
  if (left + right > heap.size || left === heap.size)
    return { keys: [spot(heap, "more")], touched: [spot(heap, "more")] };
  const touched = range(left, Math.max(heap.size - right, left + 1)).map((token) => spot(heap, token));
  return { keys: touched.slice(0, 1), touched };
}

function heapWays(heaps: Heap[], sizes: number[]): Way[] {
  const { gone, fresh } = heaps.every((heap) => heap.isSorted) ? inAnyOrder(heaps, sizes) : inOrder(heaps, sizes);
  const [[heap], [left = 0, right = 0]] = [gone, fresh];
  if (heap && gone.length === 1 && fresh.length <= 2) {
    const alike = heaps.filter((own) => own === heap || (own.isSorted && heap.isSorted && own.size === heap.size));
    const isSplit = sizes.length > heaps.length && left !== right;
    return alike.flatMap((own) => [cut(own, left, right), ...(isSplit ? [cut(own, right, left)] : [])]);
  }
  const cuts = heaps.flatMap((own, at) => (own.size === (sizes[at] ?? 0) ? [] : [cut(own, sizes[at] ?? 0)]));
  return [{ keys: cuts.flatMap((way) => way.keys), touched: cuts.flatMap((way) => way.touched) }];
}

/** The heaps that a move replaces, and the sizes that it leaves in their place. */
interface Change {
  gone: Heap[];
  fresh: number[];
}

function inAnyOrder(heaps: Heap[], sizes: number[]): Change {
  const fresh = [...sizes];
  const gone = heaps.filter(({ size }) => !(fresh.includes(size) && fresh.splice(fresh.indexOf(size), 1).length));
  return { gone, fresh };
}

function inOrder(heaps: Heap[], sizes: number[]): Change {
  const [gone, fresh] = [[...heaps], [...sizes]];
  for (const end of [0, -1]) {
    while (gone.length && gone.at(end)?.size === fresh.at(end)) [gone, fresh].forEach((own) => own.splice(end, 1));
  }
  return { gone, fresh };
}

function changedCells(board: Board, after: Figure[]): string[] {
  const pieces = after.flatMap((own) => (!isHeap(own) && own.field === board.field ? [own.cells] : []));
  const [first = [], last = []] = [pieces[0], pieces.at(-1)];
  const [row = []] = board.cells;
  if (pieces.length === 1 && first.length === board.cells.length && first[0]?.length === row.length) {
    return board.cells.flatMap((line, r) =>
      line.flatMap((cell, c) => (cell === first[r]?.[c] ? [] : [spot(board, r, c)])),
    );
  }
  if (board.cells.length !== 1) return [];
  // A row has grown, shrunk or fallen apart. What is left of its two ends shows where.
  const [start = [], end = []] = [first[0], last[0]];
  const room = pieces.length > 1 ? row.length : Math.min(row.length, start.length);
  let [kept, keptAtEnd] = [0, 0];
  while (kept < room && row[kept] === start[kept]) kept++;
  while (kept + keptAtEnd < room && row.at(-1 - keptAtEnd) === end.at(-1 - keptAtEnd)) keptAtEnd++;
  const from = Math.min(kept, row.length - 1);
  return row.length ? range(from, Math.max(row.length - keptAtEnd, from + 1)).map((c) => spot(board, 0, c)) : [];
}
