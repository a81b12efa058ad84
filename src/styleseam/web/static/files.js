// Turning what was dropped or chosen into documents: { name, file }.

const extensions = document.body.dataset.extensions.split(" ");
const byName = new Intl.Collator(undefined, { numeric: true });

/** Call this while the drop event lasts: its items are gone afterwards. */
export async function fromDrop(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? walk(entry) : fromFiles([item.getAsFile()]);
  });
  return (await Promise.all(found)).flat();
}

export function fromFiles(files) {
  return [...files].map((file) => ({ name: file.webkitRelativePath || file.name, file }));
}

/** A file that was picked by hand is always tried. In a folder, only the formats that are read are. */
export function sift(found) {
  const documents = [];
  const passedOver = [];
  for (const item of found.sort((a, b) => byName.compare(a.name, b.name))) {
    const inFolder = item.name.includes("/");
    // Hidden files, Word's lock files, and reports that were downloaded earlier.
    if (inFolder && /\/(\.|~\$)|\.styleseam\.\w+$/.test(item.name)) continue;
    const readable = extensions.some((extension) => item.name.toLowerCase().endsWith(extension));
    (inFolder && !readable ? passedOver : documents).push(item);
  }
  return { documents, passedOver };
}

export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function walk(entry) {
  if (entry.isFile) {
    return [{ name: entry.fullPath.slice(1), file: await new Promise((done, fail) => entry.file(done, fail)) }];
  }
  const reader = entry.createReader();
  const found = [];
  // A folder is listed in portions, until one is empty.
  for (;;) {
    const portion = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!portion.length) return found;
    for (const child of portion) found.push(...(await walk(child)));
  }
}
