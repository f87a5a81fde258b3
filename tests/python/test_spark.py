"""seemly.spark on a real cluster: a master, and two executor processes with a Python worker each."""

import json
import os
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import seemly

PARTS = 4
QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData"


@pytest.fixture(scope="module")
def spark(package_environment, tmp_path_factory):
    import pyspark
    from pyspark.sql import SparkSession

    # The cluster writes its logs under its home, which would otherwise be the installed package.
    home = tmp_path_factory.mktemp("spark")
    for name in ("bin", "jars", "python"):
        (home / name).symlink_to(os.path.join(pyspark.__path__[0], name))
    (home / "RELEASE").touch()
    environment = {
        "SPARK_HOME": str(home),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_HOSTNAME": "localhost",
        "SPARK_LOCAL_DIRS": str(home),
        "SPARK_SCALA_VERSION": "2.13",
        "PYSPARK_PYTHON": sys.executable,
        "PYTHONPATH": package_environment["PYTHONPATH"],
        "JAVA_TOOL_OPTIONS": QUICK_START,
    }
    settings = {
        "spark.executor.memory": "512m",
        "spark.ui.enabled": "false",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.scheduler.maxRegisteredResourcesWaitingTime": "300s",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "300",
        "spark.sql.warehouse.dir": str(home / "warehouse"),
    }
    with pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, value)
        session = SparkSession.builder.master("local-cluster[2,1,512]").config(map=settings).getOrCreate()
    yield session
    gateway = session.sparkContext._gateway
    session.stop()
    gateway.shutdown()
    gateway.proc.stdin.close()
    gateway.proc.wait(60)


@pytest.fixture(scope="module")
def comments(texts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("input") / "comments.parquet"
    folder.mkdir()
    rows = [{"id": row, "text": text} for row, text in enumerate([None, *filter(str.strip, texts)])]
    for part in range(PARTS):
        pq.write_table(pa.Table.from_pylist(rows[part::PARTS]), folder / f"{part}.parquet")
    return folder, rows


def test_parquet_in_and_out_has_the_scores_of_the_command_line(spark, comments, command, example):
    folder, rows = comments
    # Java took its working folder when it started.
    code = example("Spark").replace('parquet("', f'parquet("{folder.parent}/')
    exec(code, {"spark": spark})
    scored = pq.read_table(folder.parent / "scored").sort_by("id").to_pylist()
    lines = command("classify", "--format", "jsonl", stdin="\n".join(map(json.dumps, rows))).stdout.splitlines()
    for ours, record in zip(scored, map(json.loads, lines), strict=True):
        result = record.pop("seemly")
        result.update(result.pop("scores") or dict.fromkeys(seemly.Classifier().score_names))
        assert ours == pytest.approx({**record, **{f"seemly_{name}": result[name] for name in result}}, abs=5.1e-7)


def test_a_classifier_travels_to_both_executors_and_is_loaded_once_in_each_worker(spark, comments, small_model):
    from pyspark.sql.functions import arrow_udf
    from seemly.spark import with_scores

    @arrow_udf("string")
    def worker_and_loads(flags):
        from seemly.spark import _load

        with open(f"/proc/{os.getppid()}/stat") as daemon:
            executor = daemon.read().rsplit(")", 1)[1].split()[1]
        return pa.array([json.dumps([executor, os.getpid(), _load.cache_info().misses])] * len(flags))

    classifier = seemly.Classifier(small_model, seemly.Policy(block=["thanks"]))
    frame = spark.read.parquet(str(comments[0])).withColumnRenamed("text", "body").repartition(8)
    scored = with_scores(frame, "body", classifier, fields=["blocked", "offensive"], prefix="").select(
        "*", worker_and_loads("id").alias("worker")
    )
    rows = scored.toArrow().to_pydict()
    assert {name: rows[name] for name in ("blocked", "offensive")} == classifier.scores(
        rows["body"], ["blocked", "offensive"]
    )
    reports = {tuple(json.loads(report)) for report in rows["worker"]}
    assert len({executor for executor, _, _ in reports}) == 2
    assert len({worker for _, worker, _ in reports}) == len(reports) < 8


def test_a_filter_scores_each_text_once_and_still_reaches_the_files(spark, comments, capsys):
    from seemly.spark import with_scores

    with_scores(spark.read.parquet(str(comments[0]))).where("seemly_flagged and id > 7").explain()
    plan = capsys.readouterr().out
    assert plan.count("seemly_scores(") == 1
    assert "GreaterThan(id,7)" in plan


def test_mistakes_are_caught_before_any_job_runs(spark, comments):
    from seemly.spark import with_scores

    frame = spark.read.parquet(str(comments[0]))
    with pytest.raises(TypeError, match="strings, not bigint"):
        with_scores(frame, "id")
    with pytest.raises(ValueError, match="no score 'rude'"):
        with_scores(frame, fields=["rude"])
    with pytest.raises(ValueError, match="already has a column seemly_flagged"):
        with_scores(with_scores(frame))
