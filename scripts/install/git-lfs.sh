# The tests of git workspaces make their LFS repositories with it. bench itself does not run it.

program git-lfs git-lfs
