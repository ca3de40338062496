import { Dialog } from "../components/dialog.js";
import { html } from "../components/dom.js";
import { checkbox, choices, labelled, menu, type Options } from "../components/fields.js";
import { button } from "../components/icons.js";
import { notify } from "../components/notices.js";
import { nameOf, opposite, type Side } from "../model/sides.js";
import type { Deck, GameDraft } from "../model/types.js";
import { FULL_LEVEL } from "../state/referee.js";
import type { Session } from "../state/session.js";
import type { Settings } from "../state/settings.js";
import { completed, type Contest, newStudy } from "../state/study.js";

type Start = "start" | "ballot" | "here";

/** Minutes, and the seconds that each move adds. */
const CLOCKS = ["1+0", "3+2", "5+3", "10+5", "30+20"];
const LEVEL_NAMES = ["Small child", "Beginner", "Casual", "Club", "Strong", "Expert"];

const DECKS: Options<Deck> = [
  ["3move", "Three-move"],
  ["2move", "Two-move"],
  ["11man", "11-man"],
];

const anyOf = <Item>(items: readonly Item[]) => items[Math.floor(Math.random() * items.length)];

export function showNewGame(session: Session, start: Start = "start"): void {
  const terms = { ...session.settings };
  if (start === "here") terms.maxCapture = session.tree.maxCapture;
  const dialog = new Dialog("New game");
  let deck: Deck = "3move";
  const hint = "A number or a name; else by lot";
  const ballot = html("input", { placeholder: hint, autocomplete: "off" });
  const ballotField = html(
    "div",
    { class: "group" },
    labelled(
      "Deck",
      menu(DECKS, deck, (it) => (deck = it)),
    ),
    labelled("Opening", ballot),
  );
  const engineFields = html("div", { class: "group" }, engineChoices(terms));
  const update = () => {
    ballotField.hidden = start !== "ballot";
    engineFields.hidden = terms.opponent !== "engine";
  };
  const opening = async (): Promise<GameDraft> => {
    if (start === "here") return { fen: session.tree.fen, moves: session.node.moves };
    if (start === "start") return {};
    const drawn = ballot.value.trim()
      ? await session.backend.findOpening({ text: ballot.value, deck })
      : anyOf(await session.backend.openings(deck));
    return { fen: drawn?.fen, moves: drawn?.moves, tags: [["Opening", drawn?.name ?? ""]] };
  };

  const clocks = CLOCKS.map(
    (it) => [it, it.replace(/(.+)\+(.+)/, "$1 min + $2 s a move")] as const,
  );
  update();
  dialog.show(
    [
      choices(
        "Opponent",
        [
          ["engine", "Kelso"],
          ["person", "Two players"],
        ],
        terms.opponent,
        (it) => {
          terms.opponent = it;
          update();
        },
      ),
      engineFields,
      choices<Start>(
        "From",
        [
          ["start", "Start"],
          ["ballot", "Ballot"],
          ["here", "This position"],
        ],
        start,
        (it) => {
          start = it;
          update();
        },
      ),
      ballotField,
      labelled(
        "Clock",
        menu([["", "None"], ...clocks], terms.clock, (it) => (terms.clock = it)),
      ),
      html("h3", {}, "House rules"),
      checkbox("A missed jump forfeits the game", terms.strict, (it) => (terms.strict = it)),
      checkbox(
        "A jump must take the most pieces",
        terms.maxCapture,
        (it) => (terms.maxCapture = it),
      ),
    ],
    [
      button("Start", () => dialog.attempt(async () => begin(session, terms, await opening())), {
        kind: "primary",
      }),
    ],
  );
}

function engineChoices(terms: Settings): HTMLElement[] {
  const levels = Array.from({ length: FULL_LEVEL + 1 }, (_, level) => {
    const name = level === FULL_LEVEL ? "Full strength" : LEVEL_NAMES[(level + 1) >> 1];
    return [`${level}`, `${level} · ${name}`] as const;
  });
  const sides: Options<Settings["side"]> = [
    ["black", `${nameOf("black", terms.colours)}, first`],
    ["toss", "Toss"],
    ["white", nameOf("white", terms.colours)],
  ];
  return [
    labelled(
      "Level",
      menu(levels, `${terms.level}`, (it) => (terms.level = Number(it))),
    ),
    choices("You play", sides, terms.side, (it) => (terms.side = it)),
  ];
}

function clockOf(choice: string): Contest["clock"] {
  const [minutes, seconds = 0] = choice.split("+").map(Number);
  return minutes
    ? { black: minutes * 60_000, white: minutes * 60_000, increment: seconds * 1000 }
    : null;
}

async function begin(session: Session, terms: Settings, opening: GameDraft): Promise<void> {
  const { level, strict, maxCapture } = terms;
  const game = await completed(session.backend, { ...opening, maxCapture });
  const side: Side = terms.side === "toss" ? (Math.random() < 0.5 ? "black" : "white") : terms.side;
  const engine = terms.opponent === "engine" ? opposite(side) : null;
  const contest = {
    engine,
    level,
    strict,
    clock: clockOf(terms.clock),
    givenPlies: game.moves.length,
  };
  const study = newStudy(game, { contest, unsaved: true });
  study.tree.setTag("Date", new Date().toLocaleDateString("sv").replaceAll("-", "."));
  if (engine) {
    study.tree.setTag("Black", engine === "black" ? `Kelso level ${level}` : "Player");
    study.tree.setTag("White", engine === "white" ? `Kelso level ${level}` : "Player");
  }
  session.choose(terms);
  await session.open(study, study.tree.root.end);
  if (engine && terms.side === "toss") notify(`The toss gives you ${nameOf(side, terms.colours)}.`);
}
