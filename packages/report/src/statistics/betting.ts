// Inference that holds however often one looks, after Waudby-Smith and Ramdas (arXiv 2010.09686). A gambler bets on each
// task that B gains. With no true gain the game is fair, so the wealth reaches W with a chance of at most 1/W.
import type { Bounds } from './missing.js';
import { sum } from './pass-rate.js';

/** The starting wealth is split evenly among gamblers who stake these shares. */
const STAKES = [0.2, 0.4, 0.6, 0.8, 0.95];

/** Of a comparison's risk of error, the share that stopping early may spend. The rest is for a run that goes to its end. */
const EARLY_SHARE = 0.2;

/** The confidence left for each way in which a run that may stop early can end. */
export const confidenceIfStopped = (confidence: number): number => 1 - (1 - confidence) * EARLY_SHARE;
export const confidenceIfFinished = (confidence: number): number => 1 - (1 - confidence) * (1 - EARLY_SHARE);

/** Bets that the true mean of differences in [-1, 1] lies above `floor`. */
export class Wealth {
  private logs = STAKES.map(() => 0);

  constructor(private readonly floor = 0) {}

  add(difference: number): this {
    const gain = (difference - this.floor) / (1 + this.floor);
    this.logs = STAKES.map((stake, index) => (this.logs[index] ?? 0) + Math.log1p(stake * gain));
    return this;
  }

  /** Half of the risk is for this side. */
  hasWon(confidence: number): boolean {
    return sum(this.logs.map(Math.exp)) / STAKES.length >= 2 / (1 - confidence);
  }
}

/** The means that the bets have not ruled out, wherever each difference lies within its bounds. */
export function bettingInterval(differences: readonly Bounds[], confidence: number): Bounds {
  const lowerEnd = (lows: number[]): number => {
    let [ruledOut, kept] = [-1, 1];
    while (kept - ruledOut > 1e-9) {
      const floor = (ruledOut + kept) / 2;
      if (lows.reduce((wealth, low) => wealth.add(low), new Wealth(floor)).hasWon(confidence)) ruledOut = floor;
      else kept = floor;
    }
    return ruledOut;
  };
  return [lowerEnd(differences.map(([low]) => low)), -lowerEnd(differences.map(([, high]) => -high))];
}
