"""The peer of `files.py shards`: datatrove's fastText filter over a folder of zstd JSON Lines.

Prints the seconds that the pipeline took, which leaves out this interpreter's start and imports.
"""

import sys
import tempfile
import time

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.filters import FastTextClassifierFilter
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter


def main() -> None:
    shards, output, model, cores = sys.argv[1:]
    pipeline = [
        JsonlReader(shards, compression="zstd", add_file_path=False),
        FastTextClassifierFilter(
            model, remove_labels=("OFF", 0.5), save_labels_in_metadata=False, newline_replacement=" "
        ),
        JsonlWriter(output, compression="zstd"),
    ]
    with tempfile.TemporaryDirectory() as logs:
        # One task for each core, forked, so that each imports nothing and loads the model once.
        executor = LocalPipelineExecutor(
            pipeline, tasks=int(cores), workers=int(cores), logging_dir=logs, start_method="fork"
        )
        start = time.perf_counter()
        executor.run()
        print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
