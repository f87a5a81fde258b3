"""What the manual shows works. A command that is new to it is run too, or fails here until unrun.py says why not."""

import re
import shutil
import subprocess

import manual
import pytest
import sample_files
from googleapiclient import discovery
from terminal import Terminal
from unrun import check_unrun

# Their code, other than shell commands, is run by tests/python and tests/api.
TESTED_ELSEWHERE = {"docs/python.md", "docs/library.md"}

each_page = pytest.mark.parametrize("page", manual.PAGES, ids=manual.name_of)


@pytest.fixture(scope="module")
def samples(tmp_path_factory, program):
    folder = tmp_path_factory.mktemp("samples")
    with Terminal(folder, program) as terminal:
        sample_files.write_all(folder, terminal)
    return folder


@pytest.fixture(scope="module")
def options(seemly):
    """Each command's options, from its help."""
    names = re.findall(r"^  ([a-z]+)  ", seemly("--help").stdout, re.MULTILINE)
    return {
        name: set(re.findall(r"^ {2,4}(?:-\w,)?(--[a-z-]+)", seemly(name, "--help").stdout, re.M)) for name in names
    }


@each_page
def test_commands_run_and_print_what_is_shown(page, samples, program, tmp_path):
    with Terminal(shutil.copytree(samples, tmp_path / "work"), program) as terminal:
        for command in manual.commands(page):
            if check_unrun(command.line):
                continue
            # That script builds the program, and then gives it the arguments.
            output = terminal.run(re.sub(r"^scripts/run\b", "seemly", command.line))
            assert not command.shown or manual.matches(command.shown, output), f"{command.line}\n{output}"
            for made in re.findall(r" (?:-o|>|--dropped|--report) (\S+)", command.line):
                assert (terminal.folder / made).stat().st_size > 0
            if command.line.startswith("sed -i"):
                changed = command.line.split()[-1]
                assert (terminal.folder / changed).read_text() != (samples / changed).read_text()


def test_the_examples_in_help_run(options, seemly, samples, program, tmp_path):
    lines = [line for name in options for line in re.findall(r"^  (seemly .*)", seemly(name, "--help").stdout, re.M)]
    assert len(lines) > len(options)
    with Terminal(shutil.copytree(samples, tmp_path / "work"), program) as terminal:
        for line in lines:
            assert terminal.run(line) or ">" in line


@each_page
def test_commands_named_in_passing_exist(page, options):
    for code in manual.inline_code(page):
        if code.startswith("seemly "):
            assert set(re.findall(r" (--[a-z-]+)", code)) <= options[code.split()[1]], code
        else:
            check_unrun(code)


def test_every_option_is_in_the_manual(options):
    named = set(re.findall(r"--[a-z-]+", "".join(page.read_text() for page in manual.PAGES)))
    assert set().union(*options.values()) - {"--help", "--output"} <= named


@each_page
def test_links_lead_somewhere(page):
    for path, section in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", manual.prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if section:
            headings = re.findall(r"^#+ (.*)", manual.prose(target), re.MULTILINE)
            assert section in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], path


def blocks_in(*languages):
    pages = [page for page in manual.PAGES if manual.name_of(page) not in TESTED_ELSEWHERE]
    return [(kind, text) for page in pages for kind, text in manual.blocks(page) if not languages or kind in languages]


def test_no_other_kind_of_code_is_shown():
    assert {language for language, _ in blocks_in()} <= manual.SHELLS | {"toml", "python", "nginx"}


def test_policies_load(seemly, tmp_path):
    for _, text in blocks_in("toml"):
        (tmp_path / "policy.toml").write_text(text)
        seemly("check", "hello", "--policy", tmp_path / "policy.toml")


def test_googles_client_is_set_up_as_shown(program, tmp_path):
    (text,) = [text for _, text in blocks_in("python") if "discovery.build" in text]
    assert "YOUR-HOST:8080" in text
    with Terminal(tmp_path, program) as terminal:
        terminal.run("SEEMLY_API_KEYS=sesame seemly serve")
        names = {"discovery": discovery, "KEY": "sesame"}
        exec(text.replace("YOUR-HOST:8080", f"127.0.0.1:{terminal.port}"), names)
        body = {"comment": {"text": "hello"}, "requestedAttributes": {"INSULT": {}}}
        assert "INSULT" in names["client"].comments().analyze(body=body).execute()["attributeScores"]


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_nginx_accepts_the_proxy_settings(tmp_path):
    ((_, text),) = blocks_in("nginx")
    site = f"server {{ listen unix:{tmp_path}/s; {text} }}"
    (tmp_path / "nginx.conf").write_text(f"pid pid; events {{}} http {{ access_log off; {site} }}")
    subprocess.run(["nginx", "-t", "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"], check=True)
