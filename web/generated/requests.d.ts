// Generated from the types of `crates/request`. After a change there, run
// `STANDOFF_UPDATE=1 cargo test -p standoff-request`.

type Advice = {
/**
 * The squares that the pieces rule out, which the hint takes to be crossed out although they are not.
 */
assumed: Squares, } & ({ "hint": "step" } & Deduction | { "hint": "mistake" } & Remark | { "hint": "solved" } & Remark | { "hint": "none" } & Remark | { "hint": "several",
/**
 * A piece of one of the solutions that are left.
 */
place: Placement, text: string, squares: Squares, });

type Arguments = { words: string,
/**
 * What follows all the words, if the puzzle comes on standard input.
 */
input: string, };

type Attempt = {
/**
 * Each with the number of its kind.
 */
pieces: Array<[number, string]>,
/**
 * The squares that are crossed out.
 */
crosses: Array<Typed>,
/**
 * The squares on which only the kind of that number is ruled out.
 */
barred: Array<[number, string]>, } | Typed;

type BoardCount = {
/**
 * The size, as `8x8`.
 */
board: BoardSize,
/**
 * How many solutions there are.
 */
count: Decimal,
/**
 * The number of pieces, if all solutions have the same.
 */
placed?: number,
/**
 * The solutions with each number of pieces, from 0.
 */
by_amount?: Array<Decimal>,
/**
 * The solutions that occupy each square.
 */
by_square?: { [key in Square]: Decimal },
/**
 * The engine that did the main work.
 */
engine: string | null,
/**
 * The engine that confirmed it, if that was asked for.
 */
verified_by?: string,
/**
 * How long it took.
 */
seconds: number, };

type BoardOptimum = {
/**
 * Its size.
 */
board: BoardSize,
/**
 * The value of the objective, or the number of pieces of the kinds with `max` or `min`, unless there
 * is no solution.
 */
value?: number | null,
/**
 * The number of all pieces in one of the best placements.
 */
placed?: number | null,
/**
 * Whether no placement is better.
 */
proved: boolean,
/**
 * If that is not proved, a number that no placement betters.
 */
bound?: number | null,
/**
 * And the best placement.
 */
placement?: Placement | null, engine?: string | null, verified_by?: string | null, seconds: number, };

type BoardSize = string;

type Catalogue = { examples: Array<Example>, pieces: Array<string>, shapes: Array<string>, wraps: Array<string>, sides: Array<string>, rules: Array<Key>, grades: Array<string>,
/**
 * The name of each method of search, and a sentence that says what it does.
 */
methods: Array<[string, string]>, };

type Classes = {
/**
 * Whether rotations and reflections of a solution count once.
 */
distinct: boolean,
/**
 * The same, and under these maps too. Each text may list several.
 */
up_to: Array<Typed>, };

type Complaint = { message: string, help: Array<string>,
/**
 * The number of the puzzle's line to blame, and its text.
 */
line: [number, string] | null, };

type Completion = { "solution": Placement } | { "count": Decimal };

type Contender = { "piece": Typed } | { "puzzle": string };

type CoreHours = { board: string,
/**
 * To two digits, as no more are sure.
 */
core_hours: number, };

type Count = {
/**
 * Whether to count the solutions with each number of pieces. Their picture is a bar chart.
 */
by_amount: boolean,
/**
 * Whether to count the solutions that occupy each square. Their picture is a heat map.
 */
by_square: boolean,
/**
 * One part of the count, such as `3/64`. It comes as a file, and is no answer until all are merged.
 */
shard: Typed | null,
/**
 * The text of a finished shard of the same count. This shard is then cut into jobs as that was.
 */
like: string | null,
/**
 * Whether the front end keeps a checkpoint.
 */
checkpoint: boolean,
/**
 * Whether rotations and reflections of a solution count once.
 */
distinct: boolean,
/**
 * The same, and under these maps too. Each text may list several.
 */
up_to: Array<Typed>, };

type Counts = { "squares": [string, { [key in string]: string }] } | { "amounts": Array<string> } | { "boards": { names: Array<string>, boards: Array<[string, Array<string | null>]>, are_placements: boolean, } };

type Decimal = string;

type Deduction = {
/**
 * Its number, from 1. The steps of a chain have none.
 */
step?: number, rule: string, level: number, uses: Array<string>, place: Placement, exclude: Placement,
/**
 * The sentence.
 */
text: string, focus: Squares, chain?: Array<Deduction>, };

type Diagram = { squares: Array<Square>, layout: Layout, grounds: ("light" | "medium" | "dark" | "hole" | "wall")[], region_of: Array<number | null>, targets: Array<boolean>, clues: Array<number | null>, weights: Array<number | null>, labelled: Array<number>, regions: Array<Region>, };

type Drawn = {
/**
 * The puzzle's own name.
 */
name: string | null, };

type Edges = { edges: Array<[[string, Square], [string, Square]]>, };

type Example = { name: string, title: string, text: string, };

type Explained = Deduction | {
/**
 * That of `check`.
 */
verdict: Verdict,
/**
 * For one solution.
 */
grade: string | null,
/**
 * For one solution, a number that grows with the work that a person needs.
 */
score: number | null,
/**
 * What the steps run into, if they show that there is no solution.
 */
conflict: string | null, };

type Figure = { name: string,
/**
 * What a player calls it.
 */
noun: string, amount: string, svg: string, };

type Finding = {
/**
 * The answer in a word.
 */
verdict: Verdict, board: BoardSize, solutions?: Array<Placement> | null,
/**
 * Where two solutions differ.
 */
differences?: Squares | null,
/**
 * For several solutions under a rule on regions, the changes that would leave one. The list is empty
 * if there are none, and null if that is unknown.
 */
suggestion?: Array<Move> | null | null,
/**
 * The same in words.
 */
proposal?: string | null,
/**
 * What is wrong with the attempt.
 */
faults?: Array<NamedFault> | null,
/**
 * Whether the attempt breaks no rule, and only lacks pieces.
 */
partial?: boolean | null,
/**
 * If so, whether they can be added, where that is known.
 */
completable?: boolean | null | null, verified_by?: string | null, };

type Format = "text" | "json" | "ascii" | "squares" | "fen" | "svg" | "png" | "pdf" | "csv" | "markdown" | "bfile" | "dimacs" | "lp" | "toml" | "url";

type FoundFormula = { recurrence: Array<string>, from: number, proved: boolean, spare: number,
/**
 * Why it is proved.
 */
proof?: string | null,
/**
 * The n of the first count and of the last.
 */
terms: [number, number], generating_function: string, polynomials?: Array<string> | null, polynomials_from?: number | null, verified_by?: string | null, };

type Judgement = { attacked: Squares, ruled_out: Squares, placement: string, value: number | null, } | { broken: Array<string>, lacking: Array<string>, at_fault: Squares, };

type Key = {
/**
 * Its name in a file and in Python. Its flag has hyphens in place of underscores.
 */
name: string,
/**
 * What its value looks like.
 */
shape: KeyShape,
/**
 * The words beside its control on the page.
 */
label: string,
/**
 * What `--help` says of its flag.
 */
help: string,
/**
 * What the schema says of it.
 */
meaning: string,
/**
 * A value that turns the rule on, in its usual spelling. The page starts from it.
 */
example: Value, };

type KeyShape = { "type": "switch" } | { "type": "cover" } | { "type": "number" } | { "type": "amount" } | { "type": "amounts" } | { "type": "range" } | { "type": "squares" } | { "type": "word",
/**
 * What `--help` calls the value.
 */
placeholder: string,
/**
 * The words.
 */
words: Array<string>,
/**
 * Whether the first is the default. If not, the default is no rule.
 */
has_default: boolean, };

type Keys = [string[], Value][];

type Label = { text: string, named: "rank" | "file" | "layer",
/**
 * The centre of the square that it stands beside.
 */
beside: [number, number],
/**
 * The way from there to it, of length 1.
 */
way: [number, number], };

type Layout = { size: [number, number],
/**
 * The corners of a cell, as seen from its centre.
 */
corners: Array<[number, number]>, centres: Array<[number, number]>,
/**
 * The outline of the board, or those of its layers.
 */
frames: Array<Array<[number, number]>>, labels: Array<Label>, };

type Message = { "progress": { fraction: number | null, best: number | null, bound: number | null, } } | { "answer": unknown } | { "file": string } | { "report": { outcome: string, hints: Array<string>, } } | { "failure": Complaint };

type Move = { square: Square, region: string, };

type NamedFault = {
/**
 * What is wrong.
 */
message: string,
/**
 * Where.
 */
squares: Squares, };

type NewPuzzle = { regions?: Array<string> | null, stars?: number | null, given?: Placement | null, toml?: string | null,
/**
 * How hard it is.
 */
grade: string,
/**
 * Its one solution.
 */
solution: Placement,
/**
 * The seed that gives it alone.
 */
seed: string, };

type Placement = Record<string, Square[]>;

type Puzzle = { name: string | null, summary: string,
/**
 * The same for any two texts of one puzzle, whatever they call it and its regions.
 */
identity: string,
/**
 * Whether only the best placements are solutions.
 */
is_optimum: boolean,
/**
 * What is maximised or minimised, unless that is a number of pieces.
 */
objective: "covered" | "score" | null,
/**
 * Set if squares need cover. Under a total cover, a piece does not cover its own square.
 */
cover: "usual" | "total" | null,
/**
 * The puzzle as a file, if its text does not state its stars.
 */
with_stars: string | null, instructions: string, hints: Array<string>,
/**
 * Such as `8x8`, `4x4x4` or `hexagon 6`.
 */
board: string, is_rectangle: boolean, width: number, height: number, wrap: string, stars: number | null, kinds: Array<Figure>, given: Placement,
/**
 * A very large board has none.
 */
diagram: Diagram | null,
/**
 * The squares of each set in the keys, such as `corners`, if the board has a diagram.
 */
sets: Record<string, Square[]>, arguments: Arguments, address: string | null, };

type Reading = { text: string,
/**
 * Whether the text is a puzzle file, and no grid or address.
 */
is_toml: boolean, keys: Keys | null, puzzle: Puzzle | null, failure: Complaint | null,
/**
 * The key to blame, if the text was made of keys.
 */
key: Array<string> | null, };

type Region = { label: string, colour: string | null, };

type Remark = { text: string, squares: Squares, };

type RequestInput = {
/**
 * The puzzle, in any form that the command reads.
 */
puzzle: string,
/**
 * A player's pieces.
 */
placement: Attempt | null,
/**
 * The squares that a player has crossed out.
 */
excluded: Array<Typed>,
/**
 * Pictures and files for other programs come whole. For any other format the front end lays out the
 * answers, which have their sentences with them unless the format is JSON.
 */
format: Format,
/**
 * Whether a second method must confirm the answer.
 */
verify: boolean, };

type Restated = {
/**
 * A character for each square, and a line for each rank from the top.
 */
regions?: Array<string> | null,
/**
 * What those characters stand for, where the labels are longer.
 */
labels: { [key in string]: string }, stars?: number | null, toml?: string | null, placement: Placement, excluded: Squares, };

type Reviewed = { "finding": Finding } | { "grade": [string, number] } | { "suggestion": Finding };

type Row = {
/**
 * What it is called.
 */
name: string,
/**
 * The size, as `8x8`.
 */
board: string,
/**
 * How long they took.
 */
seconds: number,
/**
 * Each figure as text, or the reason why it is missing.
 */
words?: Array<string> | null, };

type Sighting = {
/**
 * The puzzle as a file.
 */
text: string, pieces: Squares, crosses: Squares,
/**
 * A sentence for each thing that is not clear, and the squares that those are about.
 */
doubts: Array<string>, doubtful: Squares,
/**
 * Where the board is in the image: its left, top, width and height.
 */
frame: [number, number, number, number], };

type Solution = {
/**
 * Its place in the order, from 1 and in decimal, if that is known.
 */
index?: string | null, board: BoardSize, placed: number,
/**
 * Its pieces.
 */
placement: Placement,
/**
 * How many solutions count as one with it, if any do.
 */
class_size?: number | null,
/**
 * Whether it is proved best, if the best so far was asked for.
 */
proved?: boolean | null,
/**
 * Its value under an objective. Or else, if it is not proved best, its number of optimised pieces.
 */
value?: number | null,
/**
 * If it is not proved best, a number that no placement betters, if one is known.
 */
bound?: number | null | null, verified_by?: string | null, };

type Square = string;

type Squares = Square[];

type TraceStep = {
/**
 * From 1.
 */
step: number, action: string, piece?: string, square?: Square, obstacles?: Squares,
/**
 * Where a piece has moved from.
 */
from?: Square, removed?: Squares,
/**
 * The reason, where the other keys do not tell it.
 */
why?: string, focus?: Squares, remaining?: Squares, conflicts?: Array<[Square, number]>,
/**
 * The number of the solution, if it is one.
 */
index?: string,
/**
 * The pieces on the board.
 */
placement: Placement,
/**
 * What happens, in words.
 */
text?: string, };

type Typed = string | number;

type Verdict = "none" | "unique" | "several" | "valid" | "invalid";

type Work = {
/**
 * The size, as `8x8`.
 */
board: string,
/**
 * The method's name.
 */
method: string,
/**
 * The pieces that were put down.
 */
placements: string | null,
/**
 * The pieces that were taken back.
 */
backtracks: string | null,
/**
 * The solutions that were met.
 */
solutions: string | null, };

interface Questions {
  attackgraph: [Record<symbol, never>, Edges];
  catalogue: [Record<symbol, never>, Catalogue];
  check: [{
/**
 * Whether several solutions are followed by a search for a change that leaves one.
 */
suggest: boolean, }, Finding];
  compare: [{
/**
 * What is compared; by default, the five chess pieces.
 */
rows: Array<Contender>,
/**
 * Whether the fewest pieces that cover are asked for too.
 */
cover: boolean, }, Row];
  complete: [Record<symbol, never>, Completion];
  count: [{
/**
 * Whether to count the solutions with each number of pieces. Their picture is a bar chart.
 */
by_amount: boolean,
/**
 * Whether to count the solutions that occupy each square. Their picture is a heat map.
 */
by_square: boolean,
/**
 * One part of the count, such as `3/64`. It comes as a file, and is no answer until all are merged.
 */
shard: Typed | null,
/**
 * The text of a finished shard of the same count. This shard is then cut into jobs as that was.
 */
like: string | null,
/**
 * Whether the front end keeps a checkpoint.
 */
checkpoint: boolean,
/**
 * Whether rotations and reflections of a solution count once.
 */
distinct: boolean,
/**
 * The same, and under these maps too. Each text may list several.
 */
up_to: Array<Typed>, }, BoardCount];
  draw: [{
/**
 * Whether the placement is judged, and its faults are marked.
 */
faults: boolean,
/**
 * Whether the squares that the pieces attack are marked.
 */
attacks: boolean,
/**
 * Whether the solutions are wanted, and in a picture the grades.
 */
key: boolean,
/**
 * The heading of a picture, in place of the puzzle's name.
 */
title: string | null,
/**
 * Whether a picture has the grades, even without the solutions.
 */
grades: boolean,
/**
 * The size of a PDF's paper.
 */
paper?: string,
/**
 * The puzzles on each page of a PDF.
 */
per_page?: number,
/**
 * A line under the title.
 */
byline?: string,
/**
 * What is printed in place of the usual rules.
 */
rules_text?: string,
/**
 * Whether the files and ranks go unnamed.
 */
no_coordinates: boolean,
/**
 * Whether the regions go without their labels.
 */
no_labels: boolean,
/**
 * The font to letter in: the name of an installed family, or a file.
 */
font?: string, }, Drawn];
  estimate: [Count, CoreHours];
  explain: [Record<symbol, never>, Explained];
  export: [Record<symbol, never>, null];
  formula: [Classes, FoundFormula];
  generate: [{
/**
 * The puzzles take these grades in turn. Each text may list several.
 */
grade: Array<Typed>,
/**
 * Repeats the puzzles of an earlier run.
 */
seed: number | null,
/**
 * How many puzzles to make. By default there is one for each grade, or just one.
 */
limit: number | null,
/**
 * Whether text and pictures show the solutions. By default only a PDF does.
 */
key: boolean | null,
/**
 * Their heading.
 */
title: string | null,
/**
 * The size of a PDF's paper.
 */
paper?: string,
/**
 * The puzzles on each page of a PDF.
 */
per_page?: number,
/**
 * A line under the title.
 */
byline?: string,
/**
 * What is printed in place of the usual rules.
 */
rules_text?: string,
/**
 * Whether the files and ranks go unnamed.
 */
no_coordinates: boolean,
/**
 * Whether the regions go without their labels.
 */
no_labels: boolean,
/**
 * The font to letter in: the name of an installed family, or a file.
 */
font?: string, }, NewPuzzle];
  hint: [{
/**
 * Whether to offer a piece of some solution, rather than search for what several solutions share.
 */
quick: boolean, }, Advice];
  merge: [{
/**
 * The name and the text of each file, which may hold several shards. One that could not be read has
 * no text, and keeps the others from giving an answer.
 */
shards: Array<[string, string | null]>, }, BoardCount];
  methods: [{
/**
 * The methods; by default, all that can take the puzzle. Each text may list several.
 */
method: Array<Typed>,
/**
 * Whether they search for every solution, and not only for the first.
 */
all: boolean,
/**
 * Repeats the moves of an earlier min-conflicts.
 */
seed: number | null, }, Work];
  optimum: [{
/**
 * Whether a search that is cut short shows the best that it has found, before it fails.
 */
best: boolean, }, BoardOptimum];
  plot: [{ counts: Counts,
/**
 * Whether rotations and reflections of a solution count once.
 */
distinct: boolean,
/**
 * The same, and under these maps too. Each text may list several.
 */
up_to: Array<Typed>, }, null];
  position: [{
/**
 * Whether the squares that the pieces rule out are wanted too.
 */
crosses: boolean, }, Judgement];
  open: [{ name: string, bytes: string, }, string];
  read: [{ text: string, }, Reading];
  write: [{ text: string, before: Keys, keys: Keys, }, Reading];
  restate: [Record<symbol, never>, Restated];
  review: [{
/**
 * Whether several solutions are followed by a search for a change that leaves one.
 */
suggest: boolean, }, Reviewed];
  screenshot: [{ width: number, pixels: string, }, Sighting];
  solve: [{
/**
 * Whether to list them all.
 */
all: boolean,
/**
 * The most to list.
 */
limit: number | null,
/**
 * The number of the first to show, from 1.
 */
nth: Typed | null,
/**
 * Whether they are drawn at random.
 */
random: boolean,
/**
 * Repeats the draws of an earlier run. Without `random`, it asks for a solution that varies with it.
 */
seed: number | null,
/**
 * Whether a search for an optimum that is cut short shows the best that it has found, before it
 * fails.
 */
best: boolean,
/**
 * Whether rotations and reflections of a solution count once.
 */
distinct: boolean,
/**
 * The same, and under these maps too. Each text may list several.
 */
up_to: Array<Typed>, }, Solution];
  trace: [{
/**
 * The name of the method. By default it is plain backtracking.
 */
method: Typed | null,
/**
 * Repeats the moves of an earlier min-conflicts.
 */
seed: number | null,
/**
 * Whether each step also tells what is on every square: the squares that remain, or the conflicts.
 */
squares: boolean,
/**
 * The number of the solution to stop at.
 */
limit: number | null,
/**
 * How many steps to leave out at the start.
 */
from: number,
/**
 * The number of the step to stop at.
 */
to: number | null, }, TraceStep];
}
