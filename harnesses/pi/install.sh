# Pi, at the `testedVersion` of its adapter, and a Node that it runs on. An example compares it with the version before.

# install_pi NAME VERSION
install_pi() {
  npm_tool "$1" "@earendil-works/pi-coding-agent@$2" --ignore-scripts
  if node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a > 22 || (a === 22 && b >= 19) ? 0 : 1)'; then
    link "$1" "$1/node_modules/.bin/pi"
    return
  fi
  has micromamba || die "Pi needs Node 22.19 or newer. Install that, or install micromamba and setup will fetch one for Pi alone."
  conda_tool node nodejs=24
  rm -f "$TOOLS/bin/$1.new"
  cat >"$TOOLS/bin/$1.new" <<SCRIPT
#!/bin/sh
exec "\${0%/*}/../node/bin/node" "\${0%/*}/../$1/node_modules/.bin/pi" "\$@"
SCRIPT
  chmod +x "$TOOLS/bin/$1.new"
  mv -f "$TOOLS/bin/$1.new" "$TOOLS/bin/$1"
}

install_pi pi 1.10.0
install_pi pi-previous 1.9.1
