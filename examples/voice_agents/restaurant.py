"""The application that both example agents serve, and the call that they play."""

import asyncio

import mondegreen
from mondegreen.integrations.voice_agent import CommandRouter

INSTRUCTIONS = "You take a restaurant's phone orders. Call check_delivery when the caller gives a postcode."
MENU = {"dish": ["rhubarb crumble", "leek soup", "mushroom tagliatelle", "mousse"]}
DELIVERY_POSTCODES = ["SO9 6AA", "SO14 3TJ", "SO15 2ED"]
POSTCODE_EXTRACTOR = mondegreen.Extractor(
    {"type": "code", "pattern": r"[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}", "values": DELIVERY_POSTCODES, "closed": True},
    language="en-GB",
)

# Each turn is one n-best list.
SCRIPT = [
    ["can i get a moose", "can i get a mousse"],
    ["my grandmother won a prize for her roo barb crumble in the sixties"],
    ["my postcode is f o 14 3 t j", "my postcode is s o 14 3 t j"],
]


async def add_to_order(dish: str, count: str = "1") -> str:
    return f"I added {count} {dish}."


def create_router(model_path: str) -> CommandRouter:
    """Return a router for one call. A server loads the model once and shares it between routers."""
    return CommandRouter(mondegreen.load(model_path), {"order": add_to_order}, catalog=MENU)


async def describe_delivery(router: CommandRouter) -> str:
    """Return the tool's result. It reads the turn's n-best list, which has more evidence than the LLM's transcript."""
    slot = await asyncio.to_thread(POSTCODE_EXTRACTOR.extract, router.hypotheses)
    if slot is None or slot.value is None:
        return "No postcode in the delivery area was heard."
    return f"We deliver to {slot.value}."


def choose_tool(transcript: str) -> str | None:
    """Stands in for the LLM's decision to call a tool."""
    return "check_delivery" if "postcode" in transcript else None
