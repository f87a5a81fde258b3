from __future__ import annotations

import os

from ._core import new_memory_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class MemoryFile:
    """A file that never reaches a disk. Its path works in this process and in a child that is passed its descriptor."""

    def __init__(self) -> None:
        self.descriptor = new_memory_file()
        self.path = f"/proc/self/fd/{self.descriptor}"

    def write(self, parts: Iterable[bytes]) -> None:
        with open(self.descriptor, "wb", closefd=False) as file:
            file.writelines(parts)

    def __enter__(self) -> MemoryFile:
        return self

    def __exit__(self, *failure: object) -> None:
        os.close(self.descriptor)
