"""The installed manual page and shell completion, against what --help says."""

import gzip
import re
import subprocess

import pytest


@pytest.fixture(scope="module")
def options(seemly):
    """Each command's long options, by its --help."""
    page = seemly("manual").stdout
    commands = re.findall(r"^\.SS seemly (\w+)$", page, re.MULTILINE)
    assert set(commands) == set(re.findall(r"^  (\w+)  ", seemly("--help").stdout, re.MULTILINE)) >= {"check", "serve"}
    listed = re.compile(r"^ {2,6}(?:-\w, ?)?(--[\w-]+)", re.MULTILINE)
    return {command: set(listed.findall(seemly(command, "--help").stdout)) for command in commands}


@pytest.fixture(scope="module")
def complete(installed):
    def words_after(*words):
        script = 'source "$0"; compopt() { echo FILES; }; COMP_WORDS=(seemly "$@"); COMP_CWORD=$#; _seemly'
        command = ["bash", "-c", script + '; echo "${COMPREPLY[@]}"']
        path = installed / "share/bash-completion/completions/seemly"
        return set(subprocess.check_output([*command, path, *words], text=True).split())

    return words_after


def test_the_manual_page_has_every_option_under_its_command(installed, options):
    page = gzip.decompress((installed / "share/man/man1/seemly.1.gz").read_bytes()).decode().replace("\\-", "-")
    for section in page.split(".SH EXIT")[0].split(".SS seemly ")[1:]:
        assert set(re.findall(r"\\fB(--[\w-]+)", section)) == options[section.split()[0]]


def test_bash_completes_every_command_and_option(complete, options):
    assert complete("") == set(options)
    for command, names in options.items():
        assert complete(command, "--") == names


def test_bash_completes_values(complete):
    assert complete("filter", "--keep", "") == {"clean", "flagged"}
    assert complete("filter", "--keep", "=", "f") == {"flagged"}
    assert complete("classify", "--to", "js") == {"json", "jsonl"}
    assert complete("train", "--system", "bi") == {"bilstm"}
    assert complete("classify", "--policy", "") == complete("classify", "") == {"FILES"}
    assert complete("classify", "--threads", "") == set()


def test_zsh_and_fish_are_given_every_option(installed, options):
    names = set().union(*options.values()) | {"--version"}
    assert set(re.findall(r"^    '\*?(--[\w-]+)", next(installed.rglob("_seemly")).read_text(), re.MULTILINE)) == names
    assert {
        "--" + name for name in re.findall(r" -l (\w\S*)", next(installed.rglob("seemly.fish")).read_text())
    } == names


def test_another_shell_is_refused(seemly):
    assert "bash, zsh or fish" in seemly("completion", "csh", status=2).stderr
