// page.js refreshes a notice of work under way. Once the work is done, the whole page is loaded again.

const notice = document.querySelector("[data-reload]");
if (notice) {
  const isOver = () => !document.querySelector("[data-reload]");
  new MutationObserver(() => isOver() && location.reload()).observe(notice.parentElement, { childList: true });
}
