"""Run a real Home Assistant with demo devices on loopback. This script runs in Home Assistant's own environment.

Usage: run_home_assistant.py CONFIG_DIRECTORY PORT. Prints an administrator's access token once it has started.
"""

import asyncio
import signal
import sys
from datetime import timedelta

from homeassistant import auth, bootstrap, config_entries, core, loader
from homeassistant.auth.const import GROUP_ID_ADMIN
from homeassistant.auth.models import TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN
from homeassistant.setup import async_setup_component

COMPONENTS = [
    "homeassistant",
    "http",
    "websocket_api",
    "api",
    "config",
    "intent",
    "conversation",
    "demo",
    "shopping_list",
]


def restrict_to_loopback(port):
    """A configured address would fall back to every interface, and the source address is found by a route lookup."""
    from homeassistant.components import http
    from homeassistant.components.network import util

    make_server, address = http.make_server, {"server_host": ["127.0.0.1"], "server_port": port}
    http.make_server = lambda hass, config, socket_path: make_server(hass, config | address, socket_path)
    util.async_get_source_ip = lambda target_ip: "127.0.0.1"


async def main(config_directory, port):
    # A full bootstrap would also start discovery, analytics and update checks, which use the network.
    hass = core.HomeAssistant(config_directory)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    restrict_to_loopback(port)
    config = {"demo": {}}
    # Wyoming depends on these two, which would search the local network and need a program that speech alone uses.
    hass.config.components.update(("zeroconf", "ffmpeg"))
    for component in [*COMPONENTS, "wyoming"]:
        assert await async_setup_component(hass, component, config), component
    await hass.async_start()
    await hass.async_block_till_done()
    users = await hass.auth.async_get_users()
    user = next((user for user in users if user.name == "test"), None)
    user = user or await hass.auth.async_create_user("test", group_ids=[GROUP_ID_ADMIN])
    refresh_token = next(iter(user.refresh_tokens.values()), None) or await hass.auth.async_create_refresh_token(
        user, None, "test", token_type=TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN, access_token_expiration=timedelta(days=1)
    )
    print(hass.auth.async_create_access_token(refresh_token), flush=True)
    stop_requested = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop_requested.set)
    await stop_requested.wait()
    await hass.async_stop()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
