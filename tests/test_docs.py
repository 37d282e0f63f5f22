import os
import re
import subprocess
import sys
from pathlib import Path

import mondegreen

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def find_code_blocks(*languages):
    pattern = rf"(?ms)^```({'|'.join(languages)})\n(.*?)^```"
    return [block for page in PAGES for block in re.findall(pattern, page.read_text(encoding="utf-8"))]


def test_the_examples_run_in_order(tmp_path):
    (tmp_path / "src").symlink_to(ROOT / "src")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    examples = find_code_blocks("sh", "python")
    assert examples
    for language, code in examples:
        command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
        process = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert process.returncode == 0, code + process.stderr


def test_the_sample_records_are_valid(tmp_path):
    (tmp_path / "samples.jsonl").write_text("".join(code for _, code in find_code_blocks("json")), encoding="utf-8")
    assert [record.intent for record in mondegreen.read(tmp_path / "samples.jsonl")] == ["order", "call"]


def test_links_resolve():
    prose = {page: re.sub(r"`[^`\n]+`", "", page.read_text("utf-8")) for page in PAGES}
    links = [page.parent / link for page, text in prose.items() for link in re.findall(r"\]\(([^):#]+)[)#]", text)]
    assert links
    assert [link for link in links if not link.exists()] == []
