const menu = document.querySelector("select");

for (const link of document.querySelectorAll("[data-node]")) {
  const node = document.getElementById(link.dataset.node);
  node.dataset.id = link.dataset.of;
  node.querySelector("title").textContent = link.dataset.of;
}

// A section holds one part for each function, or one part that all of them share.
function showFunction(index) {
  menu.selectedIndex = index;
  for (const section of document.querySelectorAll("section")) {
    [...section.children].forEach((part, at, parts) => (part.hidden = parts.length > 1 && at !== index));
  }
}

function choose(id) {
  const marked = [...document.querySelectorAll("main [data-id]")];
  const line = marked.find((each) => each.dataset.id === id && each.closest("#ir"));
  if (line) {
    showFunction([...document.getElementById("ir").children].indexOf(line.closest("#ir > div")));
  }
  for (const each of marked) {
    if (each.classList.toggle("chosen", each.dataset.id === id) && !each.closest("#facts")) {
      each.scrollIntoView({ block: "nearest" });
    }
  }
}

function followAddress() {
  if (location.hash) {
    choose(decodeURIComponent(location.hash.slice(1)));
  }
}

// Shrinking a large graph to fit would make its text unreadable.
for (const svg of document.querySelectorAll("svg")) {
  svg.classList.toggle("wide", svg.viewBox.baseVal.width > 900);
}
menu.addEventListener("change", () => showFunction(menu.selectedIndex));
window.addEventListener("hashchange", followAddress);
document.querySelector("main").addEventListener("click", (event) => {
  const clicked = event.target.closest("[data-id]");
  if (clicked) {
    location.hash = encodeURIComponent(clicked.dataset.id);
  }
});
showFunction(0);
followAddress();
