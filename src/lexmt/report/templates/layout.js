// What the style sheet cannot do alone.

// A table that is wider than its place says that it scrolls.
const watcher = new ResizeObserver((entries) => {
  for (const { target } of entries) target.classList.toggle("overflows", target.scrollWidth > target.clientWidth + 1);
});
for (const box of document.querySelectorAll(".scroll")) watcher.observe(box);

// Paper has nothing to click, so all that is folded away opens for printing.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  for (const one of closed) one.open = true;
  addEventListener("afterprint", () => closed.forEach((one) => (one.open = false)), { once: true });
});
