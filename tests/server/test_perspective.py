import json

import pytest
from googleapiclient import discovery, errors

ANALYZE = "/v1alpha1/comments:analyze"
SUGGEST = "/v1alpha1/comments:suggestscore"
GERMAN = "Das Wetter ist heute wirklich schön und wir gehen gleich alle zusammen im Park spazieren."


def request(text="you are an idiot", attributes=None, **more):
    return {"comment": {"text": text}, "requestedAttributes": attributes or {"TOXICITY": {}}, **more}


def summary(answer, attribute="TOXICITY"):
    return answer["attributeScores"][attribute]["summaryScore"]["value"]


def google_client(server, key):
    address = server.url + "/$discovery/rest?version=v1alpha1"
    return discovery.build(
        "commentanalyzer", "v1alpha1", developerKey=key, discoveryServiceUrl=address, static_discovery=False
    )


def test_an_answer_has_perspectives_shape_and_seemlys_score(server):
    answer = server.ok(ANALYZE, request("😀 you are an idiot", clientToken="t1"))
    score = {
        "value": pytest.approx(
            server.ok("/v1/classify", {"text": "😀 you are an idiot"})["scores"]["toxicity"], abs=1e-6
        ),
        "type": "PROBABILITY",
    }
    assert answer == {
        "attributeScores": {
            "TOXICITY": {"spanScores": [{"begin": 0, "end": 19, "score": score}], "summaryScore": score}
        },
        "languages": ["en"],
        "detectedLanguages": ["en"],
        "clientToken": "t1",
    }


def test_googles_python_client(serve, tmp_path):
    server = serve("--feedback", tmp_path / "f.db", env={"SEEMLY_API_KEYS": "first,second"})
    client = google_client(server, "second")
    assert summary(client.comments().analyze(body=request()).execute()) > 0.7
    suggestion = {"comment": {"text": "hi"}, "attributeScores": {"TOXICITY": {"summaryScore": {"value": 0}}}}
    assert client.comments().suggestscore(body=suggestion).execute() == {"detectedLanguages": ["en"]}
    with pytest.raises(errors.HttpError, match="API key not valid"):
        google_client(server, "third").comments().analyze(body=request()).execute()

    # As HELM does, with each text as its own id.
    texts = ["you are an idiot", "thank you + more é", "a long and kindly comment. " * 700, ""]
    answers = {}
    batch = client.new_batch_http_request(lambda name, answer, failure: answers.update({name: failure or answer}))
    for text in texts:
        batch.add(client.comments().analyze(body=request(text, spanAnnotations=True)), request_id=text or "empty")
    batch.execute()
    assert [summary(answers[text]) > 0.7 for text in texts[:3]] == [True, False, False]
    assert answers["empty"].status_code == 400


def test_requests_shaped_like_corals_and_discourses(server):
    coral = request(attributes={"SEVERE_TOXICITY": {}}, languages=["en"], doNotStore=True)
    assert 0 < summary(server.ok(ANALYZE + "?key=unused", coral), "SEVERE_TOXICITY") < 1
    post = '[quote="ann, post:1"]\nhello\n[/quote]\n\nyou are a **stupid** idiot'
    discourse = request(post, {"TOXICITY": {"scoreType": "PROBABILITY"}}, doNotStore=True, sessionId="forum_7")
    assert summary(server.ok(ANALYZE, discourse)) > 0.85


@pytest.mark.parametrize(
    "body",
    [
        '{comment: {text: "you are an idiot"}, languages: ["en"], requestedAttributes: {TOXICITY:{}} }',
        "{'comment': {'text': 'you are an \"idiot\"'}, 'requestedAttributes': {'TOXICITY': {},},}",
        '{"comment": {"text": "you are an idiot"}, "requested_attributes": {"TOXICITY": null}, "do_not_store": null}',
        '{"comment": {"text": "you are an\nidiot \\ud83d"}, "requestedAttributes": {"TOXICITY": {}}}',
        b'{"comment": {"text": "you are an idiot \xe2\x82"}, "requestedAttributes": {"TOXICITY": {}}}',
    ],
)
def test_parsing_is_lenient(server, body):
    assert summary(server.ok("/v1alpha1/comments%3Aanalyze", body)) == summary(server.ok(ANALYZE, request()))


def test_aliases_spans_and_thresholds(server):
    names = ["INSULT", "INSULT_EXPERIMENTAL", "INSULT@2"]
    answer = server.ok(ANALYZE, request(attributes={name: {} for name in names}))
    assert len({summary(answer, name) for name in names}) == 1

    text = "Nice 😀 day.  You are an idiot!"
    spans = server.ok(ANALYZE, request(text, span_annotations=True))["attributeScores"]["TOXICITY"]["spanScores"]
    assert [(s["begin"], s["end"], s["score"]["value"] > 0.5) for s in spans] == [(0, 12, False), (14, 31, True)]
    over = server.ok(ANALYZE, request(text, {"TOXICITY": {"scoreThreshold": 0.5}}, spanAnnotations=True))
    assert over["attributeScores"]["TOXICITY"]["spanScores"] == spans[1:]
    assert "attributeScores" not in server.ok(ANALYZE, request("nice day", {"TOXICITY": {"scoreThreshold": 0.5}}))


@pytest.mark.parametrize(
    "body, error_type, message",
    [
        (request(""), "COMMENT_EMPTY", "Comment must be non-empty."),
        (request("é" * 10241), "COMMENT_TOO_LONG", "Value (20482) exceeded limit (20480)"),
        ({"comment": {"text": "hi"}}, "NO_REQUESTED_ATTRIBUTES", "Missing requested_attributes"),
        (request(attributes={"FLIRTATION": {}}), "INVALID_REQUEST", "Unknown requested attribute: FLIRTATION"),
        (request(attributes={"THREAT": {"scoreType": "RAW"}}), "INVALID_REQUEST", "type RAW is not supported by"),
        (request() | {"comment": {"text": "hi", "type": "HTML"}}, "INVALID_REQUEST", "only 'PLAIN_TEXT'"),
        (request(languages=["en", "fr"]), "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE", "request languages: en, fr"),
        (request(GERMAN), "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE", "TOXICITY does not support request languages: de"),
    ],
)
def test_errors_are_perspectives(server, body, error_type, message):
    status, answer = server.send(ANALYZE, body)
    error = answer["error"]
    assert (status, error["code"], error["status"]) == (400, 400, "INVALID_ARGUMENT")
    assert error["details"][0]["errorType"] == error_type
    assert message in error["message"]


def test_languages(server, serve):
    for text in ["ya ok taco", "😀😀", "u r sooo kewl lolz", "gg wp", "ur so dum kys nao plz", "ಠ_ಠ ಠ_ಠ ಠ_ಠ"]:
        assert server.ok(ANALYZE, request(text))["languages"] == ["en"]
    assert server.ok(ANALYZE, request(GERMAN, languages=["en-GB"]))["detectedLanguages"] == ["de"]
    assert "attributeScores" not in server.ok(ANALYZE, request(GERMAN, dropUnsupportedAttributes=True))
    assert 0 <= summary(serve("--any-language").ok(ANALYZE, request(GERMAN))) <= 1


def test_suggestions_are_stored_only_when_asked(server, serve, tmp_path):
    scores = {
        "TOXICITY": {"summaryScore": {"value": 1}},
        "INSULT": {"spanScores": [{"begin": 3, "end": 7, "score": {"value": 0.5}}]},
    }
    body = {"comment": {"text": "😀 fool"}, "attribute_scores": scores}
    assert "Feedback is off" in server.send(SUGGEST, body)[1]["error"]["message"]
    storing = serve("--feedback", tmp_path / "f.db")
    storing.ok(SUGGEST, body)
    for wrong in [{}, {"TOXICITY": {}}, {"APPROVED": scores["TOXICITY"]}, {"THREAT": {"summaryScore": {"value": 2}}}]:
        assert storing.send(SUGGEST, body | {"attribute_scores": wrong})[0] == 400
    stored = {entry["text"]: entry["labels"] for entry in storing.ok("/v1/feedback")["entries"]}
    assert stored == {"😀 fool": {"toxicity": 1}, "fool": {"insult": 0.5}}


def test_a_batch_has_limits_and_holds_only_perspective_calls(server):
    def batch(*targets):
        parts = [f"--b\r\n\r\nPOST {target} HTTP/1.1\r\n\r\n{json.dumps(request())}\r\n" for target in targets]
        return server.send("/batch", "".join(parts) + "--b--", {"Content-Type": "multipart/mixed; boundary=b"})

    status, answer = batch(ANALYZE, "/batch", "/nowhere")
    assert (status, [part[:3] for part in answer.split(b"HTTP/1.1 ")[1:]]) == (200, [b"200", b"400", b"404"])
    assert [batch(*[ANALYZE] * count)[0] for count in (0, 1000, 1001)] == [400, 200, 400]
