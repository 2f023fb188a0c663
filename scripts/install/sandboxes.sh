# The programs behind the sandboxes. Both need Linux.

if [ "$(uname -s)" = Linux ]; then
  # From the distribution, whose security profile is what allows bwrap its user namespaces.
  program bwrap bubblewrap
  program runc runc
  # With its init, its network stack, and what it needs without root.
  program podman 'podman catatonit netavark aardvark-dns iptables fuse-overlayfs slirp4netns uidmap'
  # For policy.observe: syscalls.
  program strace strace
fi
