/** An image's name as Docker understands it, with its registry spelled out. Podman assumes none. */
export function withRegistry(image: string): string {
  if (!image.includes('/')) return `docker.io/library/${image}`;
  return /^(localhost|[^/]*[.:][^/]*)\//.test(image) ? image : `docker.io/${image}`;
}
