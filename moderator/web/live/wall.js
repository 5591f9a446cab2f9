// Shrinks the room's screen until all of it shows: nobody scrolls a TV.

const SMALLEST = 0.5;
const STEP = 0.05;

export function fitWall() {
  const wall = document.querySelector(".wall");
  if (!wall) return;
  const { paddingTop, gridTemplateColumns } = getComputedStyle(wall);
  const room = innerHeight - 2 * parseFloat(paddingTop) + 1;
  const isWide = gridTemplateColumns.includes(" ");
  for (const column of wall.children) {
    let fit = 1;
    do column.style.setProperty("--fit", fit);
    while (isWide && column.offsetHeight > room && (fit -= STEP) >= SMALLEST);
  }
}

addEventListener("resize", fitWall);
fitWall();
