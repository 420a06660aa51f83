// Files between the person and Python. A `target` has the `action` that takes one, and its `limit`.
// It may have another target for when `several` are dropped at once.

export async function sendFile(page, { action, limit }, file) {
  if (!file) return;
  if (file.size > limit) return page.fail(`${file.name} is too large: the limit is ${limit / 1e6} MB.`);
  page.send(action, [file.name], [await file.arrayBuffer()]);
}

export async function sendFiles(page, { action, limit }, files) {
  if (files.length === 0) return;
  if (files.reduce((sum, file) => sum + file.size, 0) > limit) return page.fail(`These files are too large: the limit is ${limit / 1e6} MB at a time.`);
  page.send(action, [files.map((file) => file.name)], await Promise.all(files.map((file) => file.arrayBuffer())));
}

/** Attributes that make an element take a dropped file. `hover` is told whether one is over it. */
export function dropTarget(page, target, hover = () => {}) {
  const hasFile = (event) => event.dataTransfer?.types.includes("Files");
  return {
    ondragover(event) {
      if (!hasFile(event)) return;
      event.preventDefault();
      hover(true);
    },
    ondragleave: () => hover(false),
    ondrop(event) {
      if (!hasFile(event)) return;
      event.preventDefault();
      event.stopPropagation();
      hover(false);
      const files = [...event.dataTransfer.files];
      if (files.length > 1 && target.several) sendFiles(page, target.several, files);
      else sendFile(page, target, files[0]);
    },
  };
}

export function download(name, data) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
