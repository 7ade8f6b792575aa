// A text in a link's fragment. Papers will cite these links, so this format must always be read.
// It is gzip in Base64 for URLs, and gzip's checksum tells a damaged link.

const START = "#gzip=";
/** The most that the core reads as one file. */
const MOST_BYTES = 2 ** 21;

export async function fragmentOf(text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return START + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** `undefined` if the fragment is damaged. */
export async function textOf(fragment: string): Promise<string | undefined> {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      length += chunk.length;
      if (length > MOST_BYTES) out.error();
      else out.enqueue(chunk);
    },
  });
  try {
    // A link that is copied from a PDF may have gained line breaks, which `atob` skips.
    const whole = decodeURIComponent(fragment);
    if (!whole.startsWith(START)) return undefined;
    const letters = atob(whole.slice(START.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]).stream();
    return await new Response(packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit)).text();
  } catch {
    return undefined;
  }
}
