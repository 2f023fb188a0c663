# The programs behind the sandboxes. Both need Linux; elsewhere `auto` means no sandbox.

if [ "$(uname -s)" = Linux ]; then
  # From the distribution, whose security profile is what allows bwrap its user namespaces.
  program bwrap bubblewrap
  program runc runc
  program podman podman
  # For policy.observe: syscalls.
  program strace strace
fi
