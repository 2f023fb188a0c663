"""Prints the version of the Antigravity SDK, without the second that importing it takes."""

import sys
from importlib import metadata

try:
    print(metadata.version("google-antigravity"))
except metadata.PackageNotFoundError:
    sys.exit("this Python does not have the package google-antigravity")
