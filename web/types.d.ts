// What the page asks, and what it is answered. `crates/request` is the other end.

/** A square's name, such as `a1`. */
type Square = string;
/** The squares of each kind, by the kind's name. */
type Placement = Record<string, Square[]>;
type Value = string | number | boolean | Value[];
/** Each key of a puzzle file, with the tables that it is in. */
type Keys = [string[], Value][];

/** A player's pieces, each with the number of its kind, and crosses. */
interface Marks {
  pieces: [number, Square][];
  crosses: Square[];
}

/** A failure in the command's words. */
interface Complaint {
  message: string;
  help: string[];
  line: [number, string] | null;
}

/** The squares in reading order. */
interface Diagram {
  grounds: ("light" | "dark" | "hole" | "wall")[];
  region_of: (number | null)[];
  targets: boolean[];
  labelled: number[];
  regions: { label: string; colour: string | null }[];
}

interface Puzzle {
  name: string | null;
  summary: string;
  /** The puzzle as a file, if its text does not state its stars. */
  with_stars: string | null;
  instructions: string;
  hints: string[];
  width: number;
  height: number;
  wrap: string;
  stars: number | null;
  kinds: { name: string; svg: string }[];
  given: Placement;
  /** A very large board has none. */
  diagram: Diagram | null;
  arguments: { words: string; input: string };
  address: string | null;
}

interface Reading {
  text: string;
  keys: Keys | null;
  puzzle: Puzzle | null;
  failure: Complaint | null;
  key: string[] | null;
}

interface Catalogue {
  examples: { name: string; title: string; text: string }[];
  pieces: string[];
  wraps: string[];
  sides: string[];
  rules: Key[];
  grades: string[];
}

interface Key {
  name: string;
  label: string;
  example: Value;
  shape:
    | { type: "switch" | "cover" | "number" | "number-or-any" | "range" | "squares" }
    | { type: "word"; words: string[] };
}

interface Deduction {
  text: string;
  place: Placement;
  exclude: Placement;
  focus: Square[];
  chain?: Deduction[];
}

type Advice =
  | ({ hint: "step" } & Deduction)
  | { hint: "mistake" | "solved" | "none" | "several"; text: string; squares: Square[] };

interface Finding {
  verdict: "none" | "unique" | "several";
  solutions: Placement[];
  differences?: Square[];
  suggestion?: { square: Square; region: string }[] | null;
}

interface TraceStep {
  action: "place" | "attacked" | "attacks" | "full" | "backtrack" | "solution";
  piece?: string;
  square?: Square;
  obstacles?: Square[];
  placement: Placement;
}

interface Row {
  name: string;
  board: string;
  cells: string[];
}

type Marked = { puzzle: string; marks: Marks };
type PictureFormat = "svg" | "png" | "pdf";

/** For each question, what goes with it, and one part of its answer. */
interface Questions {
  catalogue: [{}, Catalogue];
  open: [{ name: string; bytes: string }, string];
  read: [{ puzzle: string }, Reading];
  write: [{ keys: Keys }, Reading];
  count: [
    { puzzle: string; distinct: boolean; by_square: boolean },
    { count: string; placed?: number; by_square?: Record<Square, string>; seconds: number },
  ];
  solve: [
    { puzzle: string; distinct: boolean; nth?: string; seed?: number },
    { index: string | null; placement: Placement; class_size?: number },
  ];
  position: [
    Marked,
    (
      | { attacked: Square[]; fen: string }
      | { broken: string[]; lacking: string[]; at_fault: Square[] }
    ),
  ];
  complete: [Marked, { solution: Placement } | { count: string }];
  hint: [Marked, Advice];
  check: [{ puzzle: string; suggest: boolean }, { finding: Finding; suggestion: string | null }];
  grade: [{ puzzle: string }, { grade: string | null }];
  generate: [{ puzzle: string; grade: string | null; seed: number }, string];
  trace: [{ puzzle: string; from: number; to: number }, { text: string; step: TraceStep }];
  compare: [{ puzzle: string; pieces: string[] }, { row: Row } | { chart: string }];
  picture: [Marked & { heat: boolean; distinct: boolean; format: PictureFormat }, string];
}

interface Progress {
  fraction: number | null;
  best: number | null;
  bound: number | null;
}

/** What is said beside an answer, once it is whole. */
interface Remarks {
  outcome: string;
  hints: string[];
}

/** A line of a response. */
type Line =
  { progress: Progress } | { answer: unknown } | { report: Remarks } | { failure: Complaint };

/** Sends a request, and hands on each line of the response until that ends or the signal comes. */
type Transport = (
  request: string,
  hear: (line: Line) => void,
  signal: AbortSignal,
) => Promise<void>;

/** Asks a question. `hear` gets each part of the answer as it comes. */
type Ask = <Name extends keyof Questions>(
  name: Name,
  request: Questions[Name][0],
  hear?: (answer: Questions[Name][1]) => void,
) => Promise<Remarks & { answer: Questions[Name][1] | undefined }>;
