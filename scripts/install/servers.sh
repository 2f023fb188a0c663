# The servers that tests and examples start on loopback.

if has micromamba; then
  conda_tool valkey valkey-server=9.1
  link valkey-server valkey/bin/valkey-server
elif ! has valkey-server; then
  say "valkey-server is missing, and the message harness's tests and example need it: install that, or micromamba"
fi
