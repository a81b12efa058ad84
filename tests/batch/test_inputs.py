import os
from pathlib import Path

from styleseam.batch.inputs import Inputs
from tests.batch.support import PROSE, write_documents


def sources(inputs):
    return [item.source for item in inputs]


def test_a_folder_is_searched_in_depth_and_in_order(here):
    write_documents(here / "in", "z.txt", "b/deep/c.MD", "a.TXT", "b/a.txt", "c/a.txt")
    found = sources(Inputs(["in"], not_documents=[]))
    assert found == ["in/a.TXT", "in/z.txt", "in/b/a.txt", "in/b/deep/c.MD", "in/c/a.txt"]


def test_what_is_passed_over_is_counted_by_reason(here):
    write_documents(here / "in", "a.txt", "task.txt", ".b.txt", "~$a.docx", ".git/c.txt", "photo.jpg")
    write_documents(here / "in", "a.styleseam.docx")
    write_documents(here / "in", "report.txt", start="styleseam report: a.txt\n")
    write_documents(here / "in", "index.html", start='<meta name="generator" content="styleseam 0.1.0">')
    os.mkfifo("in/pipe.txt")
    Path("in/loop").symlink_to(".")
    inputs = Inputs(["in"], not_documents=["in/task.txt"])
    assert sources(inputs) == ["in/a.txt"]
    assert inputs.passed_over == {
        "hidden or temporary": 3,
        "in a format that is not read": 2,
        "written by styleseam": 3,
        "linked to another folder": 1,
        "used by this command": 1,
    }


def test_work_that_cannot_be_read_is_not_passed_over(here):
    write_documents(here / "in", "a.doc", "b.RTF", "c.pages/Index.zip")
    Path("in/d.txt").symlink_to("nowhere")
    Path("in/e.txt").symlink_to("e.txt")
    found = sources(Inputs(["in"], not_documents=[]))
    assert found == ["in/a.doc", "in/b.RTF", "in/c.pages", "in/d.txt", "in/e.txt"]


def test_a_file_counts_once_however_often_it_is_named(here):
    write_documents(here / "in", "a.txt", "b.txt")
    paths = ["./in/b.txt", "in", str(here / "in"), "in/../in/a.txt", "-", "-"]
    assert sources(Inputs(paths, not_documents=[])) == ["./in/b.txt", "in/a.txt", "-"]


def test_a_hidden_file_is_read_when_named(here):
    write_documents(here, ".a.txt")
    assert sources(Inputs([".a.txt"], not_documents=[])) == [".a.txt"]


def test_a_name_that_is_not_utf8_is_read_and_spelled_out(here):
    write_documents(here / "in", os.fsdecode(b"caf\xe9.txt"))
    (item,) = Inputs(["in"], not_documents=[])
    assert (item.source, item.load().data) == ("in/caf\\udce9.txt", PROSE.encode())
