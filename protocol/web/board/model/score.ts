import type { Side } from "./sides.js";
import type { ScoredLine } from "./types.js";

/** Like the score of a line, but for Black. */
export type Standing = Pick<ScoredLine, "score" | "mate" | "certain" | "spoiled">;

export function standingOf({ score, mate, certain, spoiled }: Standing, mover: Side): Standing {
  const sign = mover === "black" ? 1 : -1;
  const standing = { score: sign * score, mate: mate === null ? null : sign * mate, certain };
  if (!spoiled) return standing;
  return { ...standing, spoiled: (spoiled === "win") === sign > 0 ? "win" : "loss" };
}

export function scoreText({ score, mate, certain, spoiled }: Standing): string {
  if (spoiled) return spoiled === "win" ? "Draw+" : "Draw−";
  if (score === 0) return certain ? "Draw" : "0.00";
  const sign = score > 0 ? "+" : "−";
  if (mate) return `${sign}#${Math.abs(mate)}`;
  return sign + (certain || mate === 0 ? "Win" : (Math.abs(score) / 100).toFixed(2));
}

/** Black's part of a bar or a graph, from 0 to 1. A man up fills about five sixths. */
export const shareOf = ({ score }: Standing): number => 1 / (1 + Math.exp(-score / 60));
