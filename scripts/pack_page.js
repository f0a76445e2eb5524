// Saves the pairs that are ticked as a texture map. Each choice's value is its row.
document.querySelector("form")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const rows = [...new FormData(event.target).values()].filter(Boolean);
  const text = ["game_texture,pack_path,confidence", ...rows, ""].join("\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = "map.csv";
  link.click();
});
