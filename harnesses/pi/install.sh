# Pi, at the `testedVersion` of its adapter, and a Node that it runs on.

npm_tool pi @earendil-works/pi-coding-agent@1.10.0 --ignore-scripts
if node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a > 22 || (a === 22 && b >= 19) ? 0 : 1)'; then
  link pi pi/node_modules/.bin/pi
else
  has micromamba || die "Pi needs Node 22.19 or newer. Install that, or install micromamba and setup will fetch one for Pi alone."
  conda_tool node nodejs=24
  rm -f "$TOOLS/bin/pi.new"
  cat >"$TOOLS/bin/pi.new" <<'SCRIPT'
#!/bin/sh
exec "${0%/*}/../node/bin/node" "${0%/*}/../pi/node_modules/.bin/pi" "$@"
SCRIPT
  chmod +x "$TOOLS/bin/pi.new"
  mv -f "$TOOLS/bin/pi.new" "$TOOLS/bin/pi"
fi
