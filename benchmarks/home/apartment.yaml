language: de
floors: [{name: Erdgeschoss, aliases: [unten]}, {name: Obergeschoss, aliases: [oben]}]
areas:
  - {name: Wohnzimmer, floor: Erdgeschoss}
  - {name: Küche, floor: Erdgeschoss}
  - {name: Flur, floor: Erdgeschoss}
  - {name: Terrasse, floor: Erdgeschoss}
  - {name: Schlafzimmer, floor: Obergeschoss}
  - {name: Büro, floor: Obergeschoss, aliases: [Arbeitszimmer]}
  - {name: Bad, floor: Obergeschoss, aliases: [Badezimmer]}
entities:
  - {entity_id: light.steh, name: Stehlampe, area: Wohnzimmer}
  - {entity_id: light.lese, name: Leselampe, area: Wohnzimmer}
  - {entity_id: media_player.tv, name: Fernseher, area: Wohnzimmer}
  - {entity_id: cover.wohnzimmer, name: Rollladen Wohnzimmer, area: Wohnzimmer, device_class: shutter}
  - {entity_id: climate.heizung, name: Heizung, area: Wohnzimmer}
  - {entity_id: scene.kino, name: Kinoabend, area: Wohnzimmer}
  - {entity_id: light.kueche, name: Küchenlicht, area: Küche}
  - {entity_id: switch.kaffee, name: Kaffeemaschine, area: Küche}
  - {entity_id: switch.wasser, name: Wasserkocher, area: Küche}
  - {entity_id: media_player.radio, name: Radio, area: Küche}
  - {entity_id: lock.haus, name: Haustür, area: Flur}
  - {entity_id: light.flur, name: Flurlicht, area: Flur}
  - {entity_id: vacuum.robi, name: Staubsauger, area: Flur}
  - {entity_id: cover.garage, name: Garagentor, device_class: garage}
  - {entity_id: cover.markise, name: Markise, area: Terrasse, device_class: awning}
  - {entity_id: light.kette, name: Lichterkette, area: Terrasse}
  - {entity_id: valve.rasen, name: Rasensprenger, area: Terrasse}
  - {entity_id: light.nacht, name: Nachttischlampe, area: Schlafzimmer}
  - {entity_id: fan.schlaf, name: Ventilator, area: Schlafzimmer}
  - {entity_id: light.schreib, name: Schreibtischlampe, area: Büro}
  - {entity_id: switch.drucker, name: Drucker, area: Büro}
  - {entity_id: light.spiegel, name: Spiegelleuchte, area: Bad}
satellites: [{entity_id: assist_satellite.main, area: Wohnzimmer}]
