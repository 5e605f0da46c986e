"""Reading one table's file does not hold up another table."""

import sys
from concurrent.futures import ThreadPoolExecutor
from subprocess import PIPE

import pytest

from tests.server import Server

# Reading a file says that it has begun, then waits for a line on standard input.
WITH_SLOW_READING = """
import sys
from oddtable.cli.main import main
from oddtable.table import game_files

def parse_toml(file, parse=game_files.parse_toml):
    print("reading", flush=True)
    sys.stdin.readline()
    return parse(file)

game_files.parse_toml = parse_toml
main()
"""


@pytest.mark.parametrize(("command", "field"), [("load_adventure", "title"), ("import_character", "name")])
def test_another_table_plays_on_while_a_file_is_read(command, field, tmp_path):
    slow = Server(tmp_path / "data", command=(sys.executable, "-c", WITH_SLOW_READING), stdin=PIPE)
    with ThreadPoolExecutor(1) as pool, slow as server:
        reading, playing = server.open_table("frankengame"), server.open_table("frankengame")
        sent = pool.submit(reading.send, command, file=f'game = "frankengame"\n{field} = "Igor"')
        assert b"reading\n" in iter(server.process.stdout.readline, b"")
        assert playing.send("roll", dice="d6") == 2
        assert not sent.done()
        server.process.stdin.write(b"\n")
        server.process.stdin.flush()
        assert sent.result() == 2
