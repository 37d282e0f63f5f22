import msgspec
import pytest

from corpus import TINY
from mondegreen.cli.commands.train import train
from mondegreen.integrations.home_assistant.home import Area, Entity, Floor, Home, Satellite


def build_home(language, rows, satellite_area):
    entities = tuple(Entity(entity_id=key, name=name, area=area, device_class=cls) for key, name, area, cls in rows)
    areas = tuple(Area(name=name, floor="Parterre") for name in dict.fromkeys(entity.area for entity in entities))
    satellite = Satellite("assist_satellite.one", "device_one", satellite_area)
    return Home(entities, areas, (Floor(name="Parterre"),), (satellite,), language)


@pytest.fixture(scope="session")
def home():
    rows = [
        ("light.arc", "Arc Lamp", "Den", None),
        ("media_player.tv", "Den TV", "Den", None),
        ("light.island", "Island Pendant", "Kitchen", None),
        ("switch.kettle", "Kettle", "Kitchen", None),
        ("switch.toaster", "{{ 7 * 7 }} Toaster", "Kitchen", None),
        ("lock.main", "Main Door", "Porch", None),
        ("cover.gate", "Side Gate", "Porch", "gate"),
        ("climate.pump", "Heat Pump", "Porch", None),
        ("lock.shed", "Shed Door Lock", "Porch", None),
        ("binary_sensor.shed", "Shed Door", "Porch", "door"),
        ("switch.charger", "EV Charger", "Porch", None),
        ("switch.printer", "3D Printer", "Porch", None),
        ("media_player.guest", "Guest Den Speaker", "Guest Den", None),
        ("vacuum.dusty", "Dusty", "Porch", None),
        ("sensor.kitchen", "Thermometer", "Kitchen", "temperature"),
        ("switch.ac", "Bedroom AC", "Bedroom", None),
        ("scene.relax", "Relax", "Den", None),
        ("fan.den", "Cooler", "Den", None),
        ("fan.kitchen", "Cooler", "Kitchen", None),
    ]
    return build_home("en", rows, "Den")


@pytest.fixture(scope="session")
def german_home():
    rows = [
        ("light.steh", "Stehlampe", "Wohnzimmer", None),
        ("light.decke", "Deckenleuchte", "Küche", None),
        ("switch.kaffee", "Kaffeemaschine", "Küche", None),
        ("lock.haus", "Haustür", "Flur", None),
        ("cover.garage", "Garagentor", "Flur", "garage"),
    ]
    return build_home("de", rows, "Wohnzimmer")


@pytest.fixture(scope="session")
def home_model_path(home, tmp_path_factory):
    """Trained by the command on few sentences, for the tests in which the model's accuracy plays no part."""
    directory = tmp_path_factory.mktemp("home")
    (directory / "home.json").write_bytes(msgspec.json.encode(home))
    (directory / "custom.csv").write_text(
        "text,intent\n" + "".join(f"feed the {pet},FeedPet\n" for pet in ("cat", "dog", "fish"))
    )
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr("mondegreen.integrations.home_assistant.training_data.MAX_RECORDS_PER_INTENT", 4)
        options = {"recipe": "compact", "settings": [f"{key}={value}" for key, value in TINY.items()]}
        train(
            [str(directory / "custom.csv")], output=directory / "home.mdg", home=str(directory / "home.json"), **options
        )
    return directory / "home.mdg"
