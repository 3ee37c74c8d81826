"use strict";

for (const select of document.querySelectorAll("select[data-shows]")) {
  const show = () =>
    document.querySelectorAll(`[data-${select.dataset.shows}]`).forEach((panel, index) => {
      panel.hidden = index !== select.selectedIndex;
    });
  select.addEventListener("change", show);
  show(); // A browser may restore an earlier choice.
}

// Everything from the documents goes in as text, never as markup.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const examples = new Map(JSON.parse(document.getElementById("examples").textContent));
const dialog = document.getElementById("lines");
for (const button of document.querySelectorAll("button.term")) {
  button.addEventListener("click", () => {
    const lines = examples.get(`${button.dataset.label}\t${button.textContent}`) ?? [];
    dialog.querySelector("h3").textContent = button.textContent;
    dialog.querySelector("ul").replaceChildren(
      ...lines.map(([, id, page, before, term, after]) =>
        element("li", before, element("mark", term), after, element("small", `${id}, p. ${page}`)),
      ),
    );
    dialog.showModal();
  });
}
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

document.getElementById("select").addEventListener("click", () => {
  getSelection().selectAllChildren(document.getElementById("paragraph"));
});
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((details) => (details.open = true)));
