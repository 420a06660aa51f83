// A card on the page as a PNG at 300 dpi, and some files as a ZIP. Both need only the browser.

const DPI = 300;
const CRCS = Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Uint8Array} bytes */
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRCS[(crc ^ byte) & 255] ^ (crc >>> 8), -1);

/** @param {number} value @param {number} size */
const little = (value, size) => Array.from({ length: size }, (_, at) => (value >>> (8 * at)) & 255);

/** @param {number} value */
const big = (value) => little(value, 4).reverse();

/** One that any system takes. @param {number} number @param {string} name */
export function fileName(number, name) {
  const plain = name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  return `${String(number).padStart(3, "0")}-${[...plain].slice(0, 50).join("") || "card"}.png`;
}

/** @param {HTMLElement} slot @param {{ size: number[], bleed: number }} about */
export async function png(slot, { size, bleed }) {
  const inches = size.map((side) => (side + 2 * bleed) / 25.4);
  const [width, height] = inches.map((side) => Math.round(side * DPI));
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const inner = svg.appendChild(document.createElementNS(svg.namespaceURI, "foreignObject"));
  const box = inches.map((side) => side * 96);
  const attributes = {
    width,
    height,
    viewBox: `0 0 ${box.join(" ")}`,
    preserveAspectRatio: "none",
  };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, String(value));
  inner.setAttribute("width", String(box[0] + 1));
  inner.setAttribute("height", String(box[1] + 1));
  const root = inner.appendChild(document.createElement("div"));
  root.className = "tt";
  root.style.containerType = "normal";
  root.append(...[...document.querySelectorAll("style"), slot].map((el) => el.cloneNode(true)));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  pen.fillStyle = getComputedStyle(slot).backgroundColor;
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0);
  const text = atob(canvas.toDataURL().split(",")[1]);
  const dots = big(Math.round(DPI / 0.0254)); // to a metre
  const chunk = Uint8Array.from([...new TextEncoder().encode("pHYs"), ...dots, ...dots, 1]);
  const density = [...big(9), ...chunk, ...big(crc32(chunk))];
  const bytes = new Uint8Array(text.length + density.length);
  const header = 33; // bytes, after which the density may stand
  for (let at = 0; at < text.length; at++) {
    bytes[at < header ? at : at + density.length] = text.charCodeAt(at);
  }
  bytes.set(density, header);
  return bytes;
}

/** Stored as they are, since a PNG is packed already. @param {{ name: string, data: Uint8Array<ArrayBuffer> }[]} files */
export function zip(files) {
  const parts = [];
  const directory = [];
  let offset = 0;
  for (const { name, data } of files) {
    const label = new TextEncoder().encode(name);
    const size = little(data.length, 4);
    // Version 2, names in UTF-8, no packing, and the first day of 1980.
    const about = [20, 0, 0, 8, 0, 0, 0, 0, 33, 0, ...little(crc32(data), 4), ...size, ...size];
    about.push(...little(label.length, 2), 0, 0);
    const head = Uint8Array.from([80, 75, 3, 4, ...about, ...label]);
    directory.push(
      80,
      75,
      1,
      2,
      20,
      0,
      ...about,
      ...Array(10).fill(0),
      ...little(offset, 4),
      ...label,
    );
    parts.push(head, data);
    offset += head.length + data.length;
  }
  const count = little(files.length, 2);
  const end = [80, 75, 5, 6, 0, 0, 0, 0, ...count, ...count, ...little(directory.length, 4)];
  end.push(...little(offset, 4), 0, 0);
  return new Blob([...parts, Uint8Array.from(directory), Uint8Array.from(end)]);
}
