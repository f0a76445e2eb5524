// Brings each changed frame's viewer to life. The three pictures above it need no script.
"use strict";

const ZOOM = 12;

function magnify(viewer, x, y) {
  for (const image of viewer.querySelectorAll(".loupe img")) {
    image.style.transform = `scale(${ZOOM}) translate(${-x - 0.5}px, ${-y - 0.5}px)`;
  }
  viewer.querySelector("output").textContent = `pixel ${x}, ${y}`;
}

for (const viewer of document.querySelectorAll(".viewer")) {
  const stage = viewer.querySelector(".stage");
  const buttons = viewer.querySelectorAll("button");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      viewer.dataset.mode = button.textContent;
      buttons.forEach((each) => each.setAttribute("aria-pressed", each === button));
    });
  }
  viewer.querySelector("input").addEventListener("input", (event) => {
    stage.style.setProperty("--wipe", `${event.target.value}%`);
  });
  stage.addEventListener("pointermove", (event) => {
    const box = stage.getBoundingClientRect();
    const scale = stage.querySelector("img").naturalWidth / box.width;
    magnify(viewer, Math.floor((event.clientX - box.left) * scale),
            Math.floor((event.clientY - box.top) * scale));
  });
  buttons[0].click();
  magnify(viewer, Number(viewer.dataset.x), Number(viewer.dataset.y));
}
