"""A real `oddtable serve` process, and its HTTP API as a script would use it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

# The one line that registers a game, and then the command line as it is.
WITH_TIGHTROPE = (
    "from oddtable import games; games.PACKAGES['tightrope'] = 'tests.games.tightrope';"
    "from oddtable.cli.main import main; main()"
)
STAND_INS = Path(__file__).parent / "hosting" / "bin"


def keep_to_this_machine():
    """Nothing that is started from now on finds a real cloudflared, or asks the desktop to stay awake."""
    os.environ["PATH"] = f"{STAND_INS}{os.pathsep}{os.environ['PATH']}"
    os.environ["WAKEPY_FAKE_SUCCESS"] = "1"


class Server:
    def __init__(self, data, *options, env=None, command=(sys.executable, "-m", "oddtable"), **popen):
        self.data = data
        self.port = 0
        self.errors = data.parent / f"{data.name}.stderr"
        self._command = [*command, "serve", "--no-browser", "--data", str(data), *options]
        self._popen = {"env": {**os.environ, "ODDTABLE_STAND_IN_PAUSE": "0", **(env or {})}, **popen}

    def start(self):
        """Starts it, on the same port as before if it has run before."""
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=errors,
                **self._popen,
            )
        for line in self.process.stdout:
            if found := re.search(r"((http://\S+:(\d+))/#key=(\S+))", line.decode()):
                self.host_link, self.url, self.port, self.key = found[1], found[2], int(found[3]), found[4]
                # It speaks plain HTTP, so there is no call to load every trusted certificate.
                self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)
                self.http.get("/api/health").raise_for_status()
                return self
        raise AssertionError(f"The server did not start:\n{self.errors.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.communicate()
        self.http.close()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    def as_host(self, method, path, **options):
        return self.http.request(method, path, headers={"authorization": f"Bearer {self.key}"}, **options)

    def open_table(self, game, **options):
        """Starts a table, and gives the GM's seat."""
        opened = self.as_host("POST", "/api/tables", json={"game": game, **options}).raise_for_status().json()
        return ApiSeat(self, opened["id"], opened["invite"], opened["seat"], opened["token"])


class ApiSeat:
    def __init__(self, server, table, invite, seat, token):
        self.server, self.table, self.invite, self.id, self.token = server, table, invite, seat, token

    def request(self, method, path="", headers=None, **options):
        headers = {"authorization": f"Bearer {self.token}", **(headers or {})}
        return self.server.http.request(method, f"/api/tables/{self.table}{path}", headers=headers, **options)

    def seat(self, name):
        """Seats a player at the same table."""
        response = self.request("POST", "/seats", json={"invite": self.invite, "name": name})
        seated = response.raise_for_status().json()
        return ApiSeat(self.server, self.table, self.invite, seated["seat"], seated["token"])

    def attempt(self, command, key=None, /, **fields):
        headers = {"idempotency-key": key} if key else {}
        return self.request("POST", "/commands", headers, json={"type": command, **fields})

    def send(self, command, key=None, /, **fields):
        response = self.attempt(command, key, **fields)
        assert response.status_code == 200, response.text
        return response.json()["version"]

    @property
    def view(self):
        return self.request("GET").raise_for_status().json()

    @property
    def log(self):
        entries, more = [], True
        while more:
            after = entries[-1]["number"] if entries else 0
            page = (
                self.request("GET", "/log", params={"after": after, "limit": 1000}).raise_for_status().json()
            )
            entries, more = entries + page["entries"], page["more"]
        return entries
