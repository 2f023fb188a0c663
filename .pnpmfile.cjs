// The root package names the others by their place in the packed dist/. In a checkout they are the workspace's.
function readPackage(manifest) {
  if (manifest.name !== 'bench') return manifest;
  const linked = Object.entries(manifest.dependencies).map(([name, range]) => [
    name,
    range.startsWith('file:dist/') ? 'workspace:*' : range,
  ]);
  return { ...manifest, dependencies: Object.fromEntries(linked) };
}

module.exports = { hooks: { readPackage } };
