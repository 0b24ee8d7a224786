// Either width, letter case or kana finds the same entries.
const fold = (text) =>
  text.normalize("NFKC").toLowerCase().replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
const box = document.getElementById("search");
const links = document.querySelectorAll("nav a");
const entries = [...document.querySelectorAll("article")].map((article, index) => {
  const parts = [...article.querySelectorAll("h2, .text, .badge")].map((part) => part.textContent);
  return { article, link: links[index], text: fold([article.dataset.names, ...parts].join(" ")) };
});

function filter() {
  const words = fold(box.value).split(/\s+/).filter(Boolean);
  let shown = 0;
  for (const { article, link, text } of entries) {
    article.hidden = link.hidden = !words.every((word) => text.includes(word));
    shown += !article.hidden;
    for (const record of article.querySelectorAll(".record")) {
      const isHit = words.some((word) => fold(record.querySelector(".text").textContent).includes(word));
      record.classList.toggle("hit", isHit);
      if (isHit) record.closest("details")?.setAttribute("open", "");
    }
  }
  document.getElementById("count").textContent = `${shown} / ${entries.length}`;
}

box.addEventListener("input", filter);
filter();
