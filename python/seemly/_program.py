"""Runs a command of the package's program on Python's objects."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path

from . import _core
from ._classifier import Classifier, model_bytes
from ._columns import is_column
from ._core import Error, UsageError
from ._memory_file import MemoryFile
from ._policy import Policy
from ._records import columns_of, json_lines

PROGRAM = Path(_core.__file__).parent / "bin/seemly"  # An editable install keeps this file elsewhere.
_WRONG_USAGE = 2
_ERROR_PREFIX = "seemly: "


class Command(ExitStack):
    """Holds the files that stand for the arguments. Texts and policies stay in memory."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self._descriptors: list[int] = []
        self._label_names: list[str] = []
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="seemly-")))

    def labelled(self, data: object, labels: object = None) -> list[str]:
        """The paths that hold this data."""
        if labels is None and (paths := _paths(data)):
            return paths
        self._label_names = self._label_names or _label_options(labels)
        return [self._file("data.jsonl", json_lines(data, labels))]

    def run(self, files: list[str], options: Mapping[str, object], quiet: bool) -> str:
        """Gives the standard output."""
        arguments = [
            argument
            for name, value in {"label": self._label_names, **options}.items()
            for argument in self._option(name, value)
        ]
        output = self._memory_file()
        with subprocess.Popen(
            [PROGRAM, self._name, *arguments, "--", *files],
            stdin=subprocess.DEVNULL,
            stdout=output.descriptor,
            stderr=subprocess.PIPE,
            pass_fds=self._descriptors,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                message = _last_message(map(self._without_folder, process.stderr or ()), quiet)
            except BaseException:
                process.terminate()
                process.wait()
                raise
        if process.returncode < 0:
            raise Error(f"seemly {self._name} was ended by signal {-process.returncode}; it may have run out of memory")
        if process.returncode != 0:
            raise (UsageError if process.returncode == _WRONG_USAGE else Error)(message)
        return self._without_folder(Path(output.path).read_text(encoding="utf-8"))

    def _without_folder(self, text: str) -> str:
        """The caller never sees the temporary folder, so should not hear of it."""
        folder = re.escape(str(self.folder))
        return re.sub(rf"^Wrote {folder}.*\n|{folder}/\w+/", "", text)

    def _option(self, name: str, value: object) -> Iterator[str]:
        option = "--" + name.replace("_", "-")
        if isinstance(value, Mapping):
            yield from (f"{option}={key}={each}" for key, each in value.items())
        elif isinstance(value, Iterable) and is_column(value):
            yield from (f"{option}={self._argument(each)}" for each in value)
        elif isinstance(value, bool) and name != "positive":
            yield from [option] if value else []
        elif value is not None:
            yield f"{option}={self._argument(value)}"

    def _argument(self, value: object) -> str:
        if isinstance(value, Classifier):
            model = model_bytes(value)
            return "default" if model is None else self._file("model.safetensors", [model])
        if isinstance(value, Policy):
            return self._file("policy.toml", [_toml(value).encode()])
        return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)

    def _memory_file(self) -> MemoryFile:
        file = self.enter_context(MemoryFile())
        self._descriptors.append(file.descriptor)
        return file

    def _file(self, name: str, parts: Iterable[bytes]) -> str:
        file = self._memory_file()
        file.write(parts)
        link = Path(tempfile.mkdtemp(dir=self.folder), name)  # The program knows a format by the file's ending.
        link.symlink_to(file.path)
        return str(link)


def _label_options(labels: object) -> list[str]:
    """The program takes a lone column for `offensive`, unless it is told the score's name."""
    usual = Classifier().score_names
    return [f"{name}={name}" if name in usual else name for name in map(str, columns_of(labels) or ())]


def _paths(data: object) -> list[str]:
    """Empty unless the data names files."""
    if isinstance(data, (str, os.PathLike)):
        return [os.fsdecode(data)]
    if not isinstance(data, (list, tuple)) or not all(isinstance(path, (str, os.PathLike)) for path in data):
        return []
    if data and all(isinstance(path, str) and not os.path.exists(path) for path in data):
        raise UsageError("none of these strings names a file; if they are texts, pass their labels too")
    return [os.fsdecode(path) for path in data]


def _last_message(lines: Iterable[str], quiet: bool) -> str:
    """Passes on what the program says up to an error, and gives that; or all of it, if no error was marked as one."""
    said: list[str] = []
    failed = False
    for line in lines:
        if line.startswith(_ERROR_PREFIX) and not failed:
            said, failed = [], True
        said.append(line)
        if not quiet and not failed:
            print(line, end="", file=sys.stderr)
    return "".join(said).removeprefix(_ERROR_PREFIX).strip()


def _toml(policy: Policy) -> str:
    def quoted(value: object) -> str:
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

    lines = [f"allow = {quoted(policy.allow)}", f"block = {quoted(policy.block)}", "[thresholds]"]
    lines += [f"{quoted(score)} = {'false' if value is None else value}" for score, value in policy.thresholds.items()]
    return "\n".join(lines)
