// The files that an element's attributes name. The browser decodes the images.

const NOT_IMAGES = /\.(toml|wgsl|gpl|ggr|pal|psppalette|act|ase|map|hex|txt)$/i;
/** An image's longer side in pixels: at most, and for an SVG, which has any size. */
const SIDES = { most: 4096, vector: 2048 };

export async function fetchFile(address: string): Promise<Uint8Array> {
  const url = new URL(address, document.baseURI);
  const response = await fetch(url).catch((cause: Error) => Promise.reject(new Error(`${url}: ${cause.message}`)));
  if (!response.ok) throw new Error(`${url}: the server answered ${response.status}`);
  const blob = NOT_IMAGES.test(url.pathname) ? await response.blob() : await decoded(await response.blob(), url);
  return new Uint8Array(await blob.arrayBuffer());
}

/** As a PAM, which is bare pixels behind a few words. */
async function decoded(file: Blob, url: URL): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image
    .decode()
    .catch(() => Promise.reject(new Error(`${url}: it is no image that this browser reads`)))
    .finally(() => URL.revokeObjectURL(image.src));
  const side = Math.max(image.width, image.height);
  const scale = (file.type.includes("svg") ? SIDES.vector : Math.min(side, SIDES.most)) / side;
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  context.drawImage(image, 0, 0, width, height);
  const header = `P7\nWIDTH ${width}\nHEIGHT ${height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n`;
  return new Blob([header, context.getImageData(0, 0, width, height).data]);
}
