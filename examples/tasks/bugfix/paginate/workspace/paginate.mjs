/** Pages count from 1. */
export function paginate(items, page, size) {
  const pages = Math.floor(items.length / size);
  return { items: items.slice(page * size, (page + 1) * size), pages, hasNext: page <= pages };
}
