// What the learner has tried, as the text that `kelso play` keeps too.

import type { Backend } from "../backend.js";
import type { Progress, ProgressChange } from "../model/types.js";

const KEY = "kelso.progress";

export function storedProgress(): string {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/** Another tab may add to it meanwhile, and then the change is made again. */
export async function changeProgress(backend: Backend, change: ProgressChange): Promise<Progress> {
  for (;;) {
    const progress = storedProgress();
    const changed = await backend.progress({ ...change, progress });
    if (progress !== storedProgress()) continue;
    try {
      localStorage.setItem(KEY, changed.text);
    } catch {
      throw new Error("The browser will not keep your progress");
    }
    return changed;
  }
}
