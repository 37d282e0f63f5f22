"""Conversations with the bot in `rasa_bot/`, run by Rasa 3.6 itself with this server as its NLU."""

import contextlib
import os
import shutil
import socket
import subprocess
from datetime import date, timedelta

import httpx2
import pytest
from servers import run_server, wait_until

RASA_PYTHON = os.environ.get("MONDEGREEN_RASA_PYTHON")

pytestmark = pytest.mark.skipif(not RASA_PYTHON, reason="set MONDEGREEN_RASA_PYTHON to a Python that has Rasa 3.6")


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as connection:
        return connection.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def bot_url(bot_model, bot_directory, tmp_path_factory):
    directory = shutil.copytree(bot_directory, tmp_path_factory.mktemp("rasa") / "bot")
    bot_model.save(directory / "bot.mdg")
    environment = {"PATH": os.environ["PATH"], "HOME": str(directory), "SANIC_HOST": "127.0.0.1"}
    options = {"cwd": directory, "env": environment | {"RASA_TELEMETRY_ENABLED": "false"}}
    subprocess.run([RASA_PYTHON, "-m", "rasa", "train", "core"], check=True, **options)
    action_port, bot_port = find_free_port(), find_free_port()
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(run_server(directory / "bot.mdg"))
        action_url = f"http://127.0.0.1:{action_port}/webhook"
        (directory / "endpoints.yml").write_text(f"nlu:\n  url: {server.url}\naction_endpoint:\n  url: {action_url}\n")
        (directory / "credentials.yml").write_text("rest:\n")
        for arguments in (
            ["rasa_sdk", "--actions", "actions", "--port", str(action_port)],
            ["rasa", "run", "--interface", "127.0.0.1", "--port", str(bot_port)],
        ):
            process = stack.enter_context(subprocess.Popen([RASA_PYTHON, "-m", *arguments], **options))
            stack.callback(process.terminate)
        wait_until(lambda: is_listening(action_port) and is_listening(bot_port), timeout=400)
        httpx2.get(f"http://127.0.0.1:{bot_port}/", timeout=120).raise_for_status()
        yield f"http://127.0.0.1:{bot_port}"


LAST_MONTH = (date.today().replace(day=1) - timedelta(days=1)).replace(day=1)
LAST_MARCH = date.today().year - (date.today() < date(date.today().year, 3, 1))
CONVERSATIONS = {
    "a form, slot by slot": [
        ("i want to send some money", "To whom?"),
        ("to hue fair weather", "How much?"),
        ("twelve dollars fifty", "When?"),
        ("the fourth of march", "Sending $ 12.50 to Hugh Fairweather on 04 March."),
    ],
    "a form in one turn": [
        ("send sixty euros to rose nightly on june fifth", "Sending EUR 60.00 to Rose Knightley on 05 June."),
    ],
    "a named amount": [
        ("i want to pay the minimum balance", "To whom?"),
        ("to odile marsh", "When?"),
        ("the 3rd of august", "Sending the minimum balance to Odile Marsh on 03 August."),
    ],
    "a month": [("what did i spend last month", f"Spending from {LAST_MONTH} for one month.")],
    "an interval": [
        ("how much did i spend between march 1st and march 15th", f"Spending from {LAST_MARCH}-03-01 until 16 March."),
    ],
    "payloads": [
        ("/open_menu", "Payments, spending or cards?"),
        ("/close_account", "Please say that again."),
        ("/faq/fees", "Payments are free."),
    ],
    "n-best lists": [
        (["what are your opening ours", "what are your opening hours"], "We open at nine."),
        (["send forty dollars to tobias when", "send forty dollars to tobias wren"], "When?"),
        (["on may second"], "Sending $ 40.00 to Tobias Wren on 02 May."),
    ],
}


@pytest.mark.parametrize("sender", CONVERSATIONS)
def test_a_conversation(bot_url, voice_channel, sender):
    voice_channel["RASA"] = bot_url
    for message, expected in CONVERSATIONS[sender]:
        if isinstance(message, list):
            replies = voice_channel["send_turn"](sender, message)
        else:
            body = {"sender": sender, "message": message}
            replies = httpx2.post(f"{bot_url}/webhooks/rest/webhook", json=body, timeout=60).json()
        assert [reply["text"] for reply in replies] == [expected], message
