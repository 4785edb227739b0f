// Work is kept in this browser. Each visit has a place of its own, so no link or other tab writes over any.
import { createStore, del, get, keys, set } from "idb-keyval";
import { fromFragment, pack, toFragment, unpack } from "./archive";
import { find } from "./dom";
import type { Model } from "./model";
import { complain, tell } from "./notice";
import { open } from "./opening";

const KEPT_VISITS = 12;
/** In milliseconds. */
const REST = 200;

const store = createStore("lieska", "work");
/** The time at which this visit's work began. */
let place = Date.now();
let [kept, timer] = ["", 0];

/** Opens the link, or else this tab's work, or else the newest. Then keeps what follows. */
export async function resume(model: Model): Promise<void> {
  const places = await keys<number>(store).catch((): number[] => []);
  const own = Number(sessionStorage.getItem("place"));
  const reopen = async (from: number): Promise<void> => {
    const zip = await get<Uint8Array>(from, store);
    if (zip) await open(model, unpack(zip));
  };
  const followLink = async (): Promise<boolean> => {
    const files = fromFragment(location.hash);
    if (!files) return false;
    place = Date.now();
    await open(model, files);
    kept = fingerprint(model);
    return true;
  };
  if (!(await followLink().catch(complain)) && places.length > 0) {
    const isReload =
      places.includes(own) &&
      performance
        .getEntriesByType("navigation")
        .some((entry) => (entry as PerformanceNavigationTiming).type === "reload");
    await reopen(places.includes(own) ? own : Math.max(...places)).then(
      () => (place = isReload ? own : place),
      complain,
    );
  }
  kept = fingerprint(model);
  addEventListener("hashchange", () => void followLink().catch(complain));
  addEventListener("visibilitychange", () => keep(model));
  model.follow(() => {
    clearTimeout(timer);
    timer = setTimeout(() => keep(model), REST);
  });

  const earlier = find<HTMLSelectElement>("#earlier");
  earlier.append(
    new Option("Choose…", ""),
    ...places.toReversed().map((time) => new Option(new Date(time).toLocaleString(), String(time))),
  );
  earlier.parentElement!.hidden = places.length === 0;
  earlier.onchange = () => reopen(Number(earlier.value)).catch(complain);
  for (const old of places.slice(0, -KEPT_VISITS).filter((old) => old !== place)) await del(old, store);
}

export async function share(model: Model): Promise<void> {
  keep(model);
  history.replaceState(null, "", toFragment(pack(model.stage.burner)));
  const isCopied = await navigator.clipboard.writeText(location.href).then(
    () => true,
    () => false,
  );
  tell(isCopied ? "The link is on the clipboard, and the whole fire is in it." : "The link is in the address bar.");
}

function keep(model: Model): void {
  const now = fingerprint(model);
  if (now === kept) return;
  kept = now;
  sessionStorage.setItem("place", String(place));
  const link = location.href;
  void set(place, pack(model.stage.burner), store)
    .catch(() => tell("This browser does not let your work be kept.", true))
    .then(() => {
      // The link no longer is what shows. It stays until the work is safe, in case of a reload.
      if (location.href === link) history.replaceState(null, "", location.pathname + location.search);
    });
}

function fingerprint({ stage: { burner } }: Model): string {
  const about = (name: string): unknown => (/\.wgsl$/i.test(name) ? burner.text(name) : burner.file(name)?.length);
  return JSON.stringify([burner.toml(), burner.files().map(about)]);
}
