"""Writes a fuzz target's first inputs and its dictionary: seeds.py TARGET FOLDER.

An input starts with a digit for each choice that its target takes.
"""

import csv
import gzip
import io
import itertools
import json
import random
import struct
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STORED = ROOT / "tests/fixtures/format1"
LINES = (STORED / "texts.txt").read_text(encoding="utf-8").splitlines()


def to_bytes(part):
    return part if isinstance(part, bytes) else part.encode()


def packings(data):
    zstd = b"\x28\xb5\x2f\xfd\x00\x38" + (len(data) << 3 | 1).to_bytes(3, "little") + data  # One stored block.
    return [gzip.compress(data, mtime=0), gzip.compress(data, 0, mtime=0) * 2, zstd]


def text():
    kinds = [
        "idiot IDIOT stupid moron you are a nice day zorblax Bob kill steal 1234 don’t 's 45s A55 ... !? Mr.",
        "1d10t $tupid id*ot id__t stuuupid i.d.i.o.t id-iot youareanidiot xX_BigIdiot_Xx @idiot #BigIdiot idiot.com",
        "idiοt ídïot e\u0301 İ ß ﬃ ﷺ ㍿ 𝐢𝐝𝐢𝐨𝐭 ｉｄｉｏｔ 中 。 ไทย 한 \u1112\u1161 дурак",
        "\u200b \u200d \u00ad \ufe0f \u202e \u20e3 🖕 🏽 😀 🇺🇸 🙂\u200d🖕",
        "<b> </b> <br/> <!-- --> [i] [/url] [color=red] [url= id**i**ot ** ~~ ` ](/ \x1b[1m",
        "&amp; &#105; &#x69; &eacute; &nbsp; &shy; &#0; &#10; http:// www. .com https://a.b/c",
    ]
    words = [word for kind in kinds for word in kind.split()]
    words += ["i d i o t", '<a href="x y">', "<img alt='", "'>", ". ", "\n", "\r\n", "\t", "\0", "\u00a0", "\u2028"]
    words = [*map(to_bytes, words), b"\xff", b"\xe2\x82", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"a" * 41]
    chance = random.Random(1)
    texts = [*map(to_bytes, LINES), " ".join(LINES * 2).encode(), b"a b " * 70]
    for count in [2, 4, 8, 16] * 50:
        texts.append(b"".join(word + chance.choice([b"", b" ", b" "]) for word in chance.choices(words, k=count)))
    return [bytes([48 + at % 3, 48 + chance.randrange(64)]) + text for at, text in enumerate(texts)], words


def policy():
    files = [path.read_bytes() for path in [STORED / "policy.toml", *sorted(ROOT.glob("policies/*.toml"))]]
    files += [b'block = ["' + b"a b " * 8 + b'", "' + b"x" * 40 + b'"]', b"thresholds = {offensive = 0x0, a.b = [[1]]}"]
    files += [b"\xef\xbb\xbfblock = ['''a\r\nb''', \"\\u00e9\\U0001F642\",]\r\nthresholds.offensive = 1e-1 # c"]
    words = ["allow", "block", "[thresholds]", "offensive", "targeted", " = ", "false", "nan", "-inf", '"""', "'''"]
    words += ["[[", "]]", '", "', "\\u", "\\n", "1979-05-27T07:32:00Z", "1_0", "0b1", "a.a.a.a."]
    return [choice + file for choice in (b"0", b"1") for file in files], words + text()[1]


def records():
    rows = [
        ["1", "you are a clown", "OFF", "0.5", "[[10, 15, 0.5]]"],
        ["2", 'see "you", at\nthe café 🙂', "NOT", "1", "[0, 1, 4]"],
        ["3", "=1+1 is a sum", "NOT", "2", "[]"],
    ]
    names = ["id", "text", "label", "weight", "spans"]
    objects = [dict(zip(names, row, strict=True)) for row in rows]
    nested = [
        {"post": {"body": row[1], "n": [1.5e3, None, True]}, "seemly": {}, "label": at % 2}
        for at, row in enumerate(rows)
    ]

    def table(separator, end, body):
        out = io.StringIO()
        csv.writer(out, delimiter=separator, lineterminator=end).writerows(body)
        return out.getvalue()

    shares = [["text", "individual", "group", "other"], ["a b", "0,5", "0.5", "0"]]
    files = [(0, "\r\n".join(LINES[:6])), (1, "sep=|\nA title\n\n" + table("|", "\n", [names, *rows]))]
    files += [(1, table(",", "\n", [[row[1]] for row in [names, *rows]])), (2, 'id\ttext\n1\t"a b\n2\tc" d\n')]
    files += [
        (1, table(";", "\n", shares)),
        (1, "tweet,subtask_a,subtask_b,subtask_c\na b,OFF,TIN,IND\nc d,NOT,NULL,NULL"),
    ]
    for separator, end in [(",", "\n"), (";", "\r\n"), ("\t", "\n"), (",", "\r")]:
        files += [(1 + (separator == "\t"), table(separator, end, body)) for body in ([names, *rows], rows)]
    talks = [{"messages": [{"role": "user", "content": row[1]}, {"content": [{"text": "a"}]}]} for row in rows]
    for values in (objects, nested, talks):
        files += [(3, "\n".join(map(json.dumps, values))), (4, json.dumps(values, indent=1, ensure_ascii=False))]
    files += [
        (4, json.dumps({"name": "chat", "tags": [1], "messages": values, "n": {}})) for values in (objects, talks)
    ]
    packed = [(form, file.encode()) for form, file in files]
    packed += [(1, files[6][1].encode(name, "replace")) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")]
    packed += [(form, data) for form, file in (packed[6], packed[14]) for data in packings(file)]
    seeds = [b"%d0%d%d" % (form, use, at % 5) + file for at, (form, file) in enumerate(packed) for use in range(6)]
    words = [
        *names,
        "Text",
        "message",
        "turns",
        "value",
        "seemly",
        "seemly_n",
        "sep=",
        "# ",
        "```",
        '""',
        '","',
        '"\t"',
        "\r\n",
        '":"',
    ]
    words += [
        "\\ud83d",
        "\\ude42",
        "\\u0000",
        '\\"',
        "\\\\",
        "NaN",
        "Infinity",
        "null",
        "-0.1e+9",
        '{"a":',
        "[[[[",
        "]]",
    ]
    words += [
        "TIN",
        "GRP",
        "yes",
        "no",
        "N/A",
        b"\xef\xbb\xbf",
        b"\xff\xfe",
        b"\xfe\xff",
        b"PK\3\4",
        b"PAR1\x15",
        b"\xe9",
    ]
    return seeds, words


def vectors():
    table = {"tea": [1, 0.5, -2], "café": [0, 1e-30, 3e38], "</s>": [4, 5, 6]}
    lines = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in table.items())
    rows = [struct.pack("<3f", *row) for row in table.values()]
    binary = b"3 3\n" + b"".join(word.encode() + b" " + row + b"\n" for word, row in zip(table, rows, strict=True))
    files = [
        lines.encode(),
        f"3 3\n{lines}".encode(),
        binary,
        f"\ufeff{lines}at a.b 1 2 3".replace("\n", "\r\n").encode(),
    ]
    for version, model, buckets in [(12, 1, 4), (11, 3, 0)]:
        preamble = [0x2F4F16BA, version, 3, 5, 5, 1, 5, 1, 1, model, buckets, 1, 4, 100, 1e-4, 3, 3, 0, 9, -1]
        entries = b"".join(word.encode() + struct.pack("<xqb", 3, 0) for word in table)
        matrix = struct.pack("<bqq", 0, 3 + buckets, 3) + b"".join(rows) + rows[1] * buckets
        files.append(struct.pack("<14id3iqq", *preamble) + entries + matrix)
    files += packings(files[1]) + packings(files[4])
    words = ["nan", "inf", "1e39", "1e-400", "8192", "8193", "18446744073709551615", " 0.5", "\t", "\r\n"]
    return [b"%d" % choice + file for choice in range(3) for file in files], [
        *words,
        b"\xff\xff\x7f\x7f",
        b"\0\0\xc0\x7f",
    ]


def split_model(path):
    data = path.read_bytes()
    end = 8 + int.from_bytes(data[:8], "little")
    return json.loads(data[8:end]), data[end:]


def join_model(header, data):
    return json.dumps(header, separators=(",", ":")).encode() + b"\0" + data


def reshaped(header, data, chance):
    """The same system at other sizes. A fuzzer could never change a size and all its tensors at once."""
    metadata = header["__metadata__"]
    dimensions, hidden, units = (chance.choice([1, 2, 3, 5, 17]) for _ in range(3))
    buckets, words, scores = chance.choice([0, 1, 7]), chance.choice([0, 1, 9]), chance.choice([1, 2, 5, 17])
    groups = [(chance.randint(1, 9), chance.choice([1, 3, 65])) for _ in range(chance.randint(1, 2))]
    settings = {"dimensions": dimensions, "hidden": hidden, "units": units, "ngram_buckets": buckets}
    settings |= {"groups": len(groups), "disguises": "undo"}
    for at, (width, filters) in enumerate(groups):
        settings |= {f"group{at}_width": width, f"group{at}_filters": filters}
    sides = 2 if metadata["system"] == "bilstm" else 1
    sizes = {"embedding.weight": (words + 2) * dimensions, "embedding.scale": words + 2, "ngrams.scale": 1}
    sizes |= {"ngrams.weight": buckets * dimensions, "calibration": 33 * scores * (scores < 5), "words.sensitive": 0}
    sizes |= {"vectors": (words + 2) * dimensions, "output.biases": scores, "output.weights": scores * sides * units}
    sizes |= {"bias": scores, "weights": words * scores, "idf": words}
    layers = {"filters": (sum(width * filters for width, filters in groups), dimensions), "output": (scores, hidden)}
    layers |= {"hidden": (hidden, sum(filters for _, filters in groups)), "word_filter": (3, dimensions)}
    for side in ("forward", "backward"):
        sizes |= {f"{side}.input": dimensions * 4 * units, f"{side}.biases": 4 * units}
        layers[f"{side}.recurrent"] = (4 * units, units)
    for name, (outputs, inputs) in layers.items():
        sizes |= {f"{name}.weight": outputs * inputs, f"{name}.bias": outputs, f"{name}.scale": outputs}

    head = [{"name": f"s{at}", "threshold": 0.5, "flags": at == 0} for at in range(scores)]
    metadata = metadata | {"heads": json.dumps([{"name": "s0", "scores": head}]), "training": "{}"}
    result = {"__metadata__": metadata | {"settings": json.dumps({key: str(value) for key, value in settings.items()})}}
    width_of = {"F32": 4, "I32": 4, "I16": 2, "I8": 1, "U8": 1}
    body = b""
    for name in sorted(header.keys() - result.keys(), key=lambda name: (-width_of[header[name]["dtype"]], name)):
        kind, (begin, end) = header[name]["dtype"], header[name]["data_offsets"]
        if name == "words":
            values = b"".join(word + b"\n" for word in data[begin:end].split()[:words])
        else:
            count = sizes.get(name, (end - begin) // width_of[kind])
            values = bytes(itertools.islice(itertools.cycle(data[begin:end] or b"\0"), count * width_of[kind]))
        place = [len(body), len(body) + len(values)]
        result[name] = {"dtype": kind, "shape": [len(values) // width_of[kind]], "data_offsets": place}
        body += values
    return join_model(result, body)


def model():
    stored = {path.stem: split_model(path) for path in sorted(STORED.glob("*.safetensors"))}
    seeds = [join_model(*parts) for parts in stored.values()] + [(STORED / "all-off.safetensors").read_bytes()]
    chance = random.Random(1)
    seeds += [reshaped(*stored[name], chance) for name in ["cnn", "cnn", "cnn", "lstm", "bilstm", "logistic"] * 6]
    words = [
        *stored,
        "offensive",
        "targeted",
        "target",
        "individual",
        "true",
        "false",
        "null",
        "-1",
        "1e99",
        "[]",
        "{}",
    ]
    words += ["F32", "I32", "I16", "I8", "U8", "4294967296", "18446744073709551615", "\n\n", "a" * 41, "\\u0000"]
    return seeds, words + [struct.pack("<f", value) for value in (float("nan"), float("inf"), 3e38, -3e38, 1e-45)]


def http():
    comment = {
        "comment": {"text": "You clown. Café 🙂!", "type": "PLAIN_TEXT"},
        "languages": ["en"],
        "clientToken": "t",
    }
    options = {"scoreType": "PROBABILITY", "scoreThreshold": 0.1}
    analyze = comment | {"requestedAttributes": {"OFFENSIVE": options, "GROUP@6": {}}, "spanAnnotations": True}
    span = {"begin": 4, "end": 9, "score": {"value": 1}}
    suggest = comment | {"attributeScores": {"OFFENSIVE": {"summaryScore": {"value": 0.5}, "spanScores": [span]}}}
    foreign = {
        "comment": {"text": "Сегодня прекрасный день для долгой прогулки"},
        "requested_attributes": {"OFFENSIVE": None},
    }
    lenient = (
        "\ufeff{comment: {text: 'it\\'s \\ud83d\t\"'}, requestedAttributes: {OFFENSIVE: {},}, context: {entries: []}}"
    )
    posts = [("/v1alpha1/comments:analyze", body) for body in (analyze, foreign, lenient)]
    posts += [
        ("/v1alpha1/comments%3Asuggestscore", suggest),
        ("/v1/classify", {"text": "a fool. Hi", "sentences": True}),
    ]
    posts += [
        ("/v1/classify", {"texts": LINES[:2], "spans": False}),
        ("/v1/feedback", {"text": "a", "labels": {"offensive": 1}}),
    ]
    posts += [("/v1/censor", {"text": LINES[0], "mask": "#", "keep_first": True, "replacement": "[é]"})]
    posts += [("/v1/classify-file?format=csv&to=csv&column=2&threshold=0.2&score=group", 'id,text\n1,"a fool"\n')]
    posts += [("/v1/classify-file?format=json&column=a%5B1%5D.b", {"a": [{"b": "x"}, {"b": "you fool"}]})]
    posts = [(path, body if isinstance(body, str) else json.dumps(body)) for path, body in posts]
    part = "--b\nContent-ID: <1 +\n 2>\n\nPOST http://localhost{}?key=beta HTTP/1.1\nX-Goog-Api-Key: alpha\n\n{}\n"
    batch = "".join(part.format(*post) for post in posts[1:3]) + "--b--"
    posts += [
        ("/batch", batch),
        ("/batch?key=alpha", batch.replace("\n", "\r\n")),
        ("/batch", part.format(*posts[3]) + "--b--"),
    ]

    head = "{} HTTP/1.1\r\nHost: localhost:80\r\nAuthorization: Bearer alpha\r\n{}\r\n"
    multipart = 'Content-Type: multipart/mixed; boundary="b"\r\n'
    requests = [head.format(f"POST {path}", multipart * ("batch" in path)) + body for path, body in posts]
    browser = "Origin: http://localhost:80\r\nSec-Fetch-Site: same-origin\r\nX-Forwarded-Proto: https\r\n"
    lines = ["GET /v1/feedback?after=99999", "DELETE /v1/feedback/1", "GET /v1/model", "HEAD /", "GET /$discovery/rest"]
    requests += [head.format(line, browser) for line in lines]
    requests += [
        head.format("POST /v1/classify", "Transfer-Encoding: chunked\r\n") + '8\r\n{"text":\r\n3\r\n""}\r\n0\r\n\r\n'
    ]
    requests += [head.format("POST /v1/classify", "Expect: 100-continue\r\nContent-Length: 11\r\n") + '{"text":""}']
    words = ['"dropUnsupportedAttributes":true,', '"context":{"articleAndParentComment":{}},', "_EXPERIMENTAL", "HTML"]
    words += [
        "TOXICITY_FAST",
        '"flagged":true,',
        "null",
        "1e999",
        "-1",
        "\\ud800",
        "\\udc00",
        "\\u0000",
        "\\'",
        "%00",
        "%ff",
    ]
    words += [
        "--b--",
        "\r\n\r\n",
        "\n ",
        "Content-ID: ",
        "boundary=",
        "[::1]",
        "&key=",
        "format=lines",
        "/metrics",
        b"\xf0",
    ]
    return [choice + request.encode() for choice in (b"0", b"1") for request in requests], words


def write(target, folder):
    seeds, words = {make.__name__: make for make in (text, policy, records, vectors, model, http)}[target]()
    (folder / "seeds").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / "seeds" / str(number)).write_bytes(seed)
    escaped = ("".join(f"\\x{byte:02x}" for byte in to_bytes(word)) for word in words)
    (folder / "dictionary").write_text("".join(f'"{word}"\n' for word in escaped))


if __name__ == "__main__":
    write(sys.argv[1], Path(sys.argv[2]))
