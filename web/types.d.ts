// How the page asks. What it asks, and what it is answered, is in `generated/requests.d.ts`.

/** The value of a key of a puzzle file. */
type Value = string | number | boolean | Value[];

/** A player's pieces, each with the number of its kind, and crosses. A bar rules out one kind. */
interface Marks {
  pieces: [number, Square][];
  crosses: Square[];
  barred: [number, Square][];
}

type Progress = Extract<Message, { progress: unknown }>["progress"];

/** Sends a request, and hands on each line of the response until that ends or the signal comes. */
type Transport = (
  request: string,
  hear: (line: Message) => void,
  signal: AbortSignal,
) => Promise<void>;

/** What is known once an answer is whole: its last part, its file if it has one, and its report. */
type Outcome<Answer> = Extract<Message, { report: unknown }>["report"] & {
  answer: Answer | undefined;
  file: Uint8Array<ArrayBuffer>;
};

/** Asks a question. `hear` gets each part of the answer as it comes. */
type Ask = <Name extends keyof Questions>(
  name: Name,
  request: Partial<RequestInput> & Partial<Questions[Name][0]>,
  hear?: (answer: Questions[Name][1]) => void,
) => Promise<Outcome<Questions[Name][1]>>;
