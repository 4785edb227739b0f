// The engine, and the one device that all fires on a page share.
import init, { Device } from "#engine";

/** A driver takes a few seconds to reset, and gives no device until it has. */
const REBUILD = { attempts: 20, milliseconds: 300 };

let engine: Promise<unknown> | undefined;
let shared: Promise<Device> | undefined;
const users = new Set<object>();

/** Fails where there is no WebGPU, and then downloads nothing. */
export function startEngine(wasm: URL): Promise<unknown> {
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<unknown> } };
  return (engine ??= (async () => {
    if (!(await gpu?.requestAdapter())) throw new Error("this browser has no WebGPU");
    return init({ module_or_path: wasm });
  })());
}

/** The same device as last time, unless that was lost. */
export async function borrowDevice(user: object): Promise<Device> {
  users.add(user);
  const known = (shared ??= request());
  const device = await known;
  if (!device.isLost) return device;
  if (shared === known) shared = request();
  return borrowDevice(user);
}

export function returnDevice(user: object): void {
  if (!users.delete(user) || users.size > 0) return;
  shared?.then((device) => device.destroy()).catch(console.error);
  shared = undefined;
}

async function request(attempts = REBUILD.attempts): Promise<Device> {
  try {
    return await Device.request();
  } catch (failure) {
    if (attempts === 0) throw failure;
    await new Promise((wake) => setTimeout(wake, REBUILD.milliseconds));
    return request(attempts - 1);
  }
}
