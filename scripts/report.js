// Brings each frame's viewer to life. The rest of the page needs no script.
"use strict";

const ZOOM = 12;
const onePixel = document.createElement("canvas").getContext("2d", {willReadFrequently: true});

// The frame's images by key, in a form whose pixels may be read: see report_values.py.
async function loadReadableImages(viewer) {
  const script = Object.assign(document.createElement("script"), {src: viewer.dataset.values});
  await new Promise((resolve) => {
    script.onload = resolve;
    document.head.append(script);
  });
  const images = {};
  for (const [key, src] of Object.entries(script.images)) {
    images[key] = Object.assign(new Image(), {src});
    await images[key].decode();
  }
  return images;
}

function colourAt(image, x, y) {
  onePixel.clearRect(0, 0, 1, 1);
  onePixel.drawImage(image, -x, -y);
  return onePixel.getImageData(0, 0, 1, 1).data.slice(0, 3).join(", ");
}

function magnify(viewer, readable) {
  const x = Number(viewer.dataset.x), y = Number(viewer.dataset.y);
  for (const loupe of viewer.querySelectorAll(".loupe")) {
    const image = readable[loupe.dataset.key];
    loupe.querySelector("img").style.transform =
        `scale(${ZOOM}) translate(${-x - 0.5}px, ${-y - 0.5}px)`;
    loupe.querySelector("samp").textContent = image ? `RGB ${colourAt(image, x, y)}` : "";
  }
  viewer.querySelector("output").textContent = `pixel ${x}, ${y}`;
}

function startZoom(viewer) {
  const stage = viewer.querySelector(".stage");
  let readable = {};
  stage.addEventListener("pointermove", (event) => {
    const box = stage.getBoundingClientRect();
    const {naturalWidth: width, naturalHeight: height} = stage.querySelector("img");
    const along = (share, size) => Math.max(0, Math.min(Math.floor(share * size), size - 1));
    viewer.dataset.x = along((event.clientX - box.left) / box.width, width);
    viewer.dataset.y = along((event.clientY - box.top) / box.height, height);
    magnify(viewer, readable);
  });
  // Only once it is seen, as a page may have hundreds of frames.
  new IntersectionObserver(async (entries, observer) => {
    if (entries.some((entry) => entry.isIntersecting)) {
      observer.disconnect();
      readable = await loadReadableImages(viewer);
      magnify(viewer, readable);
    }
  }).observe(viewer);
  magnify(viewer, readable);
}

function startModes(viewer) {
  const buttons = viewer.querySelectorAll("button");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      viewer.dataset.mode = button.textContent;
      buttons.forEach((each) => each.setAttribute("aria-pressed", each === button));
    });
  }
  viewer.querySelector("input")?.addEventListener("input", (event) => {
    viewer.querySelector(".stage").style.setProperty("--wipe", `${event.target.value}%`);
  });
  buttons[0]?.click();
}

for (const viewer of document.querySelectorAll(".viewer")) {
  startModes(viewer);
  startZoom(viewer);
}
